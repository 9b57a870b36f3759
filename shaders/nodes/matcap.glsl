// The ball turns with the line of sight, not with the screen, so it holds still near the edges of the picture.
vec2 matcapPlace(vec3 worldNormal, vec3 toEye, vec3 cameraUp) {
    vec3 right = normalize(cross(cameraUp, toEye));
    return vec2(0.5) + 0.495 * vec2(dot(right, worldNormal), -dot(cross(toEye, right), worldNormal));
}

// `mode`: 0 add, 1 multiply, 2 screen, 3 blend.
vec3 matcapOver(vec3 surface, vec4 texel, float fileAspect, int mode, float strength, float mask) {
    int mixMode = mode == 0 ? 2 : (mode == 1 ? 1 : (mode == 2 ? 3 : 0));
    return mixColors(surface, texel.rgb, fileAspect > 0.0 ? strength * mask * texel.a : 0.0, mixMode);
}
