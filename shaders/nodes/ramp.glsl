float rampShadowFacing(vec3 worldNormal, vec3 toLight, float push, float castShadow) {
    return min(pushedFacing(worldNormal, toLight, push), castShadow);
}

// Tones are mixed, not places on the ramp, so that the edge of a cast shadow has no fringe of other bands.
vec3 rampLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow, vec3 litTone,
               vec3 shadowTone, float castShadow, float push, int combine) {
    float inShadow = rampShadowFacing(worldNormal, toLight, push, castShadow);
    float facing = mix(inShadow, pushedFacing(worldNormal, toLight, push), sunShadow);
    return addToonLight(sumSoFar, mix(shadowTone, litTone, sunShadow), facing, lightColor, combine);
}

vec3 rampShading(vec3 color, vec3 lightSum, vec3 mergedTone, vec3 ambientLight, int combine, bool limit) {
    return color * toonIllumination(lightSum, mergedTone, ambientLight, combine, limit);
}

float rampBrightness(vec3 lightSum, vec3 mergedTone, int combine) {
    return grey(combine == 0 ? lightSum : mergedTone);
}

vec2 placeOnRamp(float facing, float rows, float row) {
    return vec2(facing, (clamp(floor(row * rows), 0.0, rows - 1.0) + 0.5) / rows);
}

vec2 litPlaceOnRamp(vec3 worldNormal, vec3 toLight, float push, float rows, float row) {
    return placeOnRamp(pushedFacing(worldNormal, toLight, push), rows, row);
}

vec2 shadowPlaceOnRamp(vec3 worldNormal, vec3 toLight, float push, float castShadow, float rows, float row) {
    return placeOnRamp(rampShadowFacing(worldNormal, toLight, push, castShadow), rows, row);
}

vec2 mergedPlaceOnRamp(vec3 lightSum, float rows, float row) {
    return placeOnRamp(mergedFacing(lightSum), rows, row);
}
