vec3 bandTone(float facing, float threshold, float softness, vec3 shade, float sunShadow) {
    return mix(shade, vec3(1.0), edge(threshold, softness, facing) * sunShadow);
}

vec3 toonBandsLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow,
                    float threshold, float softness, vec3 shade, float push, int combine) {
    float facing = pushedFacing(worldNormal, toLight, push);
    vec3 tone = bandTone(facing, threshold, softness, shade, sunShadow);
    return addToonLight(sumSoFar, tone, facing * sunShadow, lightColor, combine);
}

vec3 toonBands(vec3 color, vec3 lightSum, vec3 ambientLight, float threshold, float softness, vec3 shade,
               int combine, bool limit) {
    vec3 mergedTone = bandTone(mergedFacing(lightSum), threshold, softness, shade, 1.0);
    return color * toonIllumination(lightSum, mergedTone, ambientLight, combine, limit);
}

// 0 in the shade tone and 1 in full light.
float toonBandsLit(vec3 lightSum, float threshold, float softness, vec3 shade, int combine) {
    return combine == 0 ? progress(min(grey(shade), 0.99), 1.0, grey(lightSum))
                        : edge(threshold, softness, mergedFacing(lightSum));
}
