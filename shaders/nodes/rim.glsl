vec3 rim(vec3 surface, vec3 color, float strength, float size, float softness, float tint, bool followsLight, float mask,
         bool invertMask, vec3 worldNormal, vec3 toEye, float lightLevel) {
    float amount = edge(1.0 - size, softness, 1.0 - clamp(dot(worldNormal, toEye), 0.0, 1.0));
    return surface + gleamOn(surface, color, tint, followsLight, lightLevel) * (amount * strength * (invertMask ? 1.0 - mask : mask));
}
