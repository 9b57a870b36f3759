vec2 plainPlace(vec2 firstUv) {
    return firstUv;
}

vec2 imagePlace(int uvSet, float tiling, vec2 firstUv, vec2 secondUv) {
    return (uvSet == 0 ? firstUv : secondUv) * tiling;
}

vec3 imageColor(vec4 texel) {
    return texel.rgb;
}

// `channel` is 0 to 3 for red, green, blue and alpha.
float channelOf(vec4 texel, int channel) {
    return channel == 0 ? texel.r : (channel == 1 ? texel.g : (channel == 2 ? texel.b : texel.a));
}
