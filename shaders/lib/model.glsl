vec2 transformUv(vec2 uv, vec3 toU, vec3 toV) {
    return vec2(dot(vec3(uv, 1.0), toU), dot(vec3(uv, 1.0), toV));
}

// `mode` is 0 to repeat, 1 to clamp and 2 to mirror. The margin keeps a repeating sampler off the far edge.
float wrapAxis(float x, int mode) {
    float folded = mode == 2 ? 1.0 - abs(2.0 * fract(0.5 * x) - 1.0) : x;
    return mode == 0 ? x : clamp(folded, 0.002, 0.998);
}

vec2 wrapUv(vec2 uv, int modeU, int modeV) {
    return vec2(wrapAxis(uv.x, modeU), wrapAxis(uv.y, modeV));
}

vec3 mappedNormal(vec4 texel, float strength, vec3 meshNormal, vec3 meshTangent, vec3 meshBitangent) {
    vec3 bump = 2.0 * texel.rgb - vec3(1.0);
    return normalize((meshTangent * bump.x + meshBitangent * bump.y) * strength + meshNormal * max(bump.z, 0.01));
}

// MToon's: turned about the middle, and then scrolled.
vec2 animatedUv(vec2 uv, vec3 scrollAndSpin, float mask, float time) {
    vec3 moved = scrollAndSpin * (mask * time);
    vec2 from = uv - vec2(0.5);
    return from * cos(moved.z) + vec2(from.y, -from.x) * sin(moved.z) + vec2(0.5) + moved.xy;
}
