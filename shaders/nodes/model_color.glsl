vec3 modelColor(vec4 modelBase, vec3 tint, float brightness) {
    return modelBase.rgb * tint * brightness;
}

float modelAlpha(vec4 modelBase) {
    return modelBase.a;
}

float modelMetal(float modelMetallic) {
    return modelMetallic;
}

float modelRough(float modelRoughness) {
    return modelRoughness;
}

float modelOpenness(float modelOcclusion) {
    return modelOcclusion;
}
