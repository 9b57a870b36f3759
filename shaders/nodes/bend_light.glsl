vec3 bentLight(float level, float toCamera, vec3 toLight, vec3 toEye) {
    vec3 levelled = normalize(vec3(toLight.x, toLight.y * (1.0 - level), toLight.z) + toEye * 1e-4);
    return normalize(mix(levelled, toEye * 1.0001, toCamera));
}
