vec3 groundLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow, vec3 shade) {
    return sumSoFar + bandTone(halfLambert(worldNormal, toLight), 0.5, 0.0, shade, sunShadow) * lightColor;
}

vec3 groundColor(vec3 color, vec3 lightSum, vec3 ambientLight) {
    return color * limited(lightSum + ambientLight);
}

float groundAlpha(float fade, vec2 firstUv) {
    return 1.0 - edge(1.0 - 0.5 * fade, fade, length(firstUv));
}

// The colour and opacity that, laid over white, give the shade.
vec4 groundShadow(vec3 shade) {
    float clear = min(shade.r, min(shade.g, shade.b));
    return vec4((shade - vec3(clear)) / max(1.0 - clear, 1e-4), 1.0 - clear);
}
