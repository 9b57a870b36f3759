// Each side shows the image upright, and the right way round from its positive axis.
vec2 triplanarX(float tiling, int space, vec3 worldPosition, vec3 objectPosition) {
    return -(space == 0 ? worldPosition : objectPosition).zy * tiling;
}

vec2 triplanarY(float tiling, int space, vec3 worldPosition, vec3 objectPosition) {
    return (space == 0 ? worldPosition : objectPosition).xz * tiling;
}

vec2 triplanarZ(float tiling, int space, vec3 worldPosition, vec3 objectPosition) {
    return (space == 0 ? worldPosition : objectPosition).xy * vec2(tiling, -tiling);
}

vec4 triplanarTexel(vec4 fromX, vec4 fromY, vec4 fromZ, float blend, vec3 normal) {
    vec3 shares = max(abs(normal) - vec3(largest(abs(normal)) - max(0.6 * blend, 1e-4)), vec3(0.0));
    return (fromX * shares.x + fromY * shares.y + fromZ * shares.z) / dot(shares, vec3(1.0));
}

vec3 triplanarColor(vec4 fromX, vec4 fromY, vec4 fromZ, float blend, int space, vec3 meshNormal, vec3 objectNormal) {
    return triplanarTexel(fromX, fromY, fromZ, blend, space == 0 ? meshNormal : objectNormal).rgb;
}

float triplanarValue(vec4 fromX, vec4 fromY, vec4 fromZ, float blend, int space, int channel, vec3 meshNormal,
                     vec3 objectNormal) {
    return channelOf(triplanarTexel(fromX, fromY, fromZ, blend, space == 0 ? meshNormal : objectNormal), channel);
}
