// MMD adds colours as they are shown, and not as linear light.
vec3 addedAsShown(vec3 first, vec3 secondShown) {
    return decodeSrgb(min(encodeSrgb(first) + secondShown, vec3(1.0)));
}

// `sphereMode`: 0 none, 1 multiply, 2 add.
vec3 mmdSphere(vec3 color, vec3 sphereMap, int sphereMode) {
    return sphereMode == 0 ? color : (sphereMode == 1 ? color * sphereMap : addedAsShown(color, encodeSrgb(sphereMap)));
}

vec3 mmdColor(vec3 withSphere) {
    return withSphere;
}

vec3 mmdHighlight(vec3 withSphere, vec3 specular, float shininess, vec3 worldNormal, vec3 toLight, vec3 toEye,
                  vec3 lightColor, float sunShadow) {
    float aligned = clamp(dot(worldNormal, normalize(toLight + toEye * 1.0001)), 1e-6, 1.0);
    vec3 shown = encodeSrgb(specular) * pow(aligned, max(shininess, 1e-3));
    return max(addedAsShown(withSphere, shown) - withSphere, vec3(0.0)) * lightColor * sunShadow;
}
