// A light counts in full wherever it reaches at all.
vec3 exactTonesLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow, float push) {
    float facing = pushedFacing(worldNormal, toLight, push) * sunShadow;
    return max(sumSoFar, vec3(largest(lightColor) > 0.02 ? facing : 0.0));
}

float exactTonesLit(vec3 lightSum, float threshold, float softness) {
    return edge(threshold, softness, mergedFacing(lightSum));
}

vec3 exactTones(vec3 color, vec3 shade, vec3 lightSum, float threshold, float softness) {
    return mix(shade, color, exactTonesLit(lightSum, threshold, softness));
}
