vec3 surfaceColor(vec3 color, float emission, vec3 modelEmission) {
    return color + modelEmission * emission;
}

float surfaceAlpha(float opacity, vec4 modelBase) {
    return clamp(modelBase.a * opacity, 0.0, 1.0);
}
