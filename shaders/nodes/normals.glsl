vec2 tiledPlace(float tiling, vec2 firstUv) {
    return firstUv * tiling;
}

vec3 bumpedNormal(vec3 normal, vec4 texel, float fileAspect, float strength, vec3 meshTangent, vec3 meshBitangent) {
    return mappedNormal(texel, fileAspect > 0.0 ? strength : 0.0, normal, meshTangent, meshBitangent);
}

vec3 roundedNormal(vec3 normal, float amount, vec3 centre, vec3 radii, vec3 headPoint, vec3 headRight, vec3 headUp) {
    vec3 slope = (headPoint - centre) / (radii * radii);
    vec3 outward = headRight * slope.x + headUp * slope.y + cross(normalize(headRight), headUp) * slope.z;
    return normalize(mix(normal, outward / max(length(outward), 1e-20), amount) + normal * 1e-4);
}
