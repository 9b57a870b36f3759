vec3 firstLayer(vec3 color, vec3 shade, float shadeBrightness, int shadeMode) {
    return (shadeMode == 0 ? color * shade : shade) * shadeBrightness;
}

vec3 secondLayer(vec3 color, vec3 secondShade, float shadeBrightness, int shadeMode) {
    return firstLayer(color, secondShade, shadeBrightness, shadeMode);
}

vec3 thirdLayer(vec3 color, vec3 thirdShade, float shadeBrightness, int shadeMode) {
    return firstLayer(color, thirdShade, shadeBrightness, shadeMode);
}

vec4 layerLimits(float threshold, float secondThreshold, float thirdThreshold, float softness) {
    return vec4(threshold, secondThreshold > 0.0 ? secondThreshold : -9.0, thirdThreshold > 0.0 ? thirdThreshold : -9.0,
                softness);
}

vec4 layerBand(vec3 color, vec3 edgeColor, float edgeWidth) {
    return vec4(color * edgeColor, edgeWidth);
}

// `reached` is 0 in a cast or painted shadow.
vec3 layered(float facing, float reached, vec3 color, vec3 first, vec3 second, vec3 third, vec4 limits, vec4 band) {
    vec3 dark = mix(third, mix(second, first, edge(limits.y, limits.w, facing)), edge(limits.z, limits.w, facing));
    dark = mix(dark, band.rgb, band.a > 0.0 ? progress(limits.x - band.a, limits.x, facing) * reached : 0.0);
    return mix(dark, color, edge(limits.x, limits.w, facing) * reached);
}

vec3 shadeLayersLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow, vec3 color,
                      vec3 first, vec3 second, vec3 third, vec4 limits, vec4 band, float push, float occlusion,
                      float modelOcclusion, float forceShade, float forceLight, int combine) {
    float facing = pushedFacing(worldNormal, toLight, push) - occlusion * (1.0 - modelOcclusion);
    float reached = sunShadow * (1.0 - forceShade);
    vec3 tone = mix(layered(facing, reached, color, first, second, third, limits, band), color, forceLight);
    float merged = mix(mix(min(facing, limits.x - limits.w - band.a - 0.001), facing, reached), 1.0, forceLight);
    return addToonLight(sumSoFar, tone, merged, lightColor, combine);
}

// The sum is of colours, not of light, so the limit is measured against the brightest of the layers.
vec3 shadeLayers(vec3 lightSum, vec3 ambientLight, vec3 color, vec3 first, vec3 second, vec3 third, vec4 limits,
                 vec4 band, int combine, bool limit) {
    vec3 merged = layered(mergedFacing(lightSum), 1.0, color, first, second, third, limits, band);
    vec3 total = (combine == 0 ? lightSum : merged) + color * ambientLight;
    vec3 full = max(max(color, first), max(limits.y > 0.0 ? second : first, limits.z > 0.0 ? third : first));
    return limit ? total / max(1.0, largest(total / max(full, vec3(1e-4)))) : total;
}

float shadeLayersLit(vec3 lightSum, vec3 color, vec3 first, vec4 limits, int combine) {
    return combine == 0 ? progress(min(grey(first), 0.99 * grey(color)), grey(color), grey(lightSum))
                        : edge(limits.x, limits.w, mergedFacing(lightSum));
}
