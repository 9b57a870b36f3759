vec3 litLight(vec3 sumSoFar, vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow) {
    return sumSoFar + irradiance(worldNormal, toLight, lightColor, sunShadow);
}

// Metal has no diffuse light; it mirrors the ambient light in its own colour.
vec3 litColor(vec3 color, vec3 lightSum, vec3 ambientLight, float metallic, float modelMetallic, float modelOcclusion) {
    return color * (lightSum * (1.0 - clamp(metallic * modelMetallic, 0.0, 1.0)) + ambientLight * modelOcclusion);
}

// The specular term of glTF's material, times pi, since a light of intensity 1 shows a matte surface in full.
vec3 litHighlight(vec3 color, float metallic, float roughness, float specular, float modelMetallic,
                  float modelRoughness, vec3 worldNormal, vec3 toLight, vec3 toEye, vec3 lightColor, float sunShadow) {
    vec3 halfway = normalize(toLight + toEye * 1.0001);
    float alpha2 = pow(clamp(roughness * modelRoughness, 0.05, 1.0), 4.0);
    float nl = max(dot(worldNormal, toLight), 1e-4);
    float nv = max(dot(worldNormal, toEye), 1e-4);
    float nh = max(dot(worldNormal, halfway), 0.0);
    float spread = nh * nh * (alpha2 - 1.0) + 1.0;
    float masking = (nl + sqrt(alpha2 + (1.0 - alpha2) * nl * nl)) * (nv + sqrt(alpha2 + (1.0 - alpha2) * nv * nv));
    vec3 headOn = mix(vec3(0.04), color, clamp(metallic * modelMetallic, 0.0, 1.0));
    vec3 fresnel = mix(headOn, vec3(1.0), pow(clamp(1.0 - dot(toEye, halfway), 1e-4, 1.0), 5.0));
    return fresnel * (specular * alpha2 / (spread * spread * masking)) *
           irradiance(worldNormal, toLight, lightColor, sunShadow);
}

float litLevel(vec3 lightSum, vec3 ambientLight) {
    return grey(lightSum + ambientLight);
}
