// `size` is the sine of the angle between the normal and the halfway vector, so the spot grows evenly with it.
vec3 specularSpot(vec3 highlight, vec3 color, float strength, float size, float softness, vec3 worldNormal,
                  vec3 toLight, vec3 toEye, vec3 lightColor, float sunShadow) {
    float aligned = max(dot(worldNormal, normalize(toLight + toEye * 1.0001)), 0.0);
    float spot = 1.0 - edge(size, softness * size * 2.0, sqrt(max(1.0 - aligned * aligned, 0.0)));
    float lit = edge(0.05, 0.1, dot(worldNormal, toLight)) * sunShadow;
    return highlight + color * limited(lightColor) * (strength * spot * lit);
}
