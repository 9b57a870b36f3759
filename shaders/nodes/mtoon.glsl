vec3 mtoonLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow, vec3 color, vec3 shade,
                vec3 shadeMap, float shift, float shiftMap, float shiftScale, float toony) {
    float lit = progress(toony - 1.0, 1.0 - toony, dot(worldNormal, toLight) + shift + shiftMap * shiftScale);
    return sumSoFar + mix(shade * shadeMap, color, lit * sunShadow) * lightColor;
}

vec3 mtoonSheen(vec3 rim, float rimPower, float rimLift, vec3 matcapMap, vec3 matcapTint, vec3 rimMap, vec3 worldNormal,
                vec3 toEye) {
    float fresnel = pow(clamp(1.0 - dot(worldNormal, toEye) + rimLift, 1e-9, 1.0), max(rimPower, 1e-5));
    return (matcapMap * matcapTint + rim * fresnel) * rimMap;
}

// The share of the rim that follows the lights.
vec3 mtoonHighlight(vec3 sheen, float rimLighting, vec3 lightColor) {
    return sheen * rimLighting * lightColor;
}

vec3 mtoonColor(vec3 lightSum, vec3 ambientLight, vec3 meanAmbient, vec3 color, float evenAmbient, vec3 sheen,
                float rimLighting) {
    vec3 ambient = mix(ambientLight, meanAmbient, evenAmbient);
    return lightSum + color * ambient + sheen * mix(vec3(1.0), ambient, rimLighting);
}
