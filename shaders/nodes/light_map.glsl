float lightMapPush(vec4 texel, float fileAspect, float bias) {
    float push = texel.g < 0.05 ? -1.0 : (texel.g > 0.95 ? 1.0 : bias * (texel.g - 0.5));
    return fileAspect > 0.0 ? push : 0.0;
}

float lightMapStrength(vec4 texel) {
    return texel.r;
}

float lightMapSize(vec4 texel, float size) {
    return texel.b * size;
}

float lightMapRow(vec4 texel, float fileAspect) {
    return fileAspect > 0.0 ? texel.a : 0.0;
}
