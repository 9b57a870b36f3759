// These work on colours as they are seen and picked, which is sRGB.

// Hue from 0 to 1, saturation and value.
vec3 toHsv(vec3 color) {
    vec3 seen = encodeSrgb(color);
    float high = largest(seen);
    float spread = high - min(seen.r, min(seen.g, seen.b));
    vec3 sectors = (seen.gbr - seen.brg) / max(spread, 1e-6) + vec3(0.0, 2.0, 4.0);
    float sector = high == seen.r ? sectors.x : (high == seen.g ? sectors.y : sectors.z);
    return vec3(fract(sector / 6.0), spread / max(high, 1e-6), high);
}

vec3 fromHsv(vec3 hsv) {
    vec3 apart = abs(fract(vec3(hsv.x) - vec3(0.0, 2.0, 4.0) / 6.0 + vec3(0.5)) - vec3(0.5)) * 6.0;
    return decodeSrgb(max(hsv.z, 0.0) * (vec3(1.0) - clamp(hsv.y, 0.0, 1.0) * clamp(apart - vec3(1.0), 0.0, 1.0)));
}

vec3 adjustedColor(vec3 color, float hue, float saturation, float brightness, float contrast) {
    vec3 hsv = toHsv(color);
    return fromHsv(vec3(hsv.x + hue / 360.0, hsv.y * saturation, (0.5 + (hsv.z - 0.5) * contrast) * brightness));
}

vec3 flattened(vec3 color, float amount, float level, float keepDark) {
    vec3 hsv = toHsv(color);
    return fromHsv(vec3(hsv.xy, mix(hsv.z, level, amount * edge(keepDark, 0.5 * keepDark, hsv.z))));
}

float keyMatch(vec3 color, vec3 key, float tolerance, float softness, float anyShade) {
    vec3 seen = encodeSrgb(color);
    vec3 wanted = encodeSrgb(key);
    vec3 asBright = seen * (largest(wanted) / max(largest(seen), 0.02));
    return 1.0 - edge(tolerance, softness, distance(mix(seen, asBright, anyShade), wanted));
}

vec3 keyedColor(vec3 color, vec3 replacement, float match) {
    return mix(color, replacement, match);
}

float keyedMask(float match) {
    return match;
}
