vec3 surfaceColor(vec3 color, float emission, vec3 modelEmission) {
    return color + modelEmission * emission;
}

float surfaceAlpha(float opacity, vec4 modelBase) {
    return clamp(modelBase.a * opacity, 0.0, 1.0);
}

vec3 tintingLight(vec3 light, float lightTint) {
    return light + (vec3(grey(light)) - light) * (1.0 - lightTint);
}

// Lifts the dark end and leaves full light alone, so that the step between light and shade outlasts the night.
vec3 atLeastBrightness(vec3 lit, vec3 unlit, float leastBrightness) {
    float level = levelOfLight(lit, unlit);
    float lifted = sqrt(level * level + leastBrightness * leastBrightness * (1.0 - level * level));
    return lit + unlit * (leastBrightness > 0.0 ? lifted - level : 0.0);
}
