vec4 viewBaseColor(vec4 baseTexel) {
    return baseTexel;
}

vec4 viewLight(vec4 lightTexel) {
    return lightTexel.rrra;
}

vec4 viewShadow(vec4 lightTexel) {
    return lightTexel.ggga;
}

// Decoded here so that the picture, once encoded, holds the plain values.
vec4 viewNormal(vec4 geometryTexel) {
    return isSolid(geometryTexel) ? vec4(decodeSrgb(0.5 * normalOf(geometryTexel) + vec3(0.5)), 1.0) : vec4(0.0);
}

vec4 viewDepth(vec4 geometryTexel, float modelDepth, float modelRadius) {
    float nearness = progress(modelDepth + modelRadius, max(modelDepth - modelRadius, 0.0), geometryTexel.x);
    return isSolid(geometryTexel) ? vec4(decodeSrgb(vec3(nearness)), 1.0) : vec4(0.0);
}

vec4 viewBlank(vec4 image) {
    return image.aaaa;
}

vec4 viewMask(float share, vec4 image) {
    return vec4(vec3(share), 1.0) * image.a;
}

vec4 viewHulls(vec4 geometryTexel) {
    return vec4(0.0, 0.0, 0.0, geometryTexel.y < 0.0 ? 1.0 : 0.0);
}

vec4 viewLines(vec4 image) {
    return vec4(0.0, 0.0, 0.0, image.a);
}
