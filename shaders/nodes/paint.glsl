// A painted mesh has its second UVs laid out for the maps that are baked from what was painted.
vec2 paintPlace(vec2 secondUv) {
    return secondUv;
}

// Red is what strokes have added, and green what they have taken away.
float paintedValue(float under, float amount, float low, float high, float sharpness, vec4 texel) {
    float painted = texel.r - texel.g;
    float sharpened = mix(painted, sign(painted) * edge(0.4, 0.25, abs(painted)), sharpness);
    return min(max(under + amount * sharpened, low), high);
}

// 128 is exactly zero.
vec3 signedTexel(vec4 texel) {
    return (texel.rgb * 255.0 - vec3(128.0)) / 127.0;
}

vec3 fromTangentSpace(vec4 texel, vec3 meshTangent, vec3 meshBitangent, vec3 normal) {
    vec3 stored = signedTexel(texel);
    return normalize(meshTangent * stored.x + meshBitangent * stored.y + normal * (stored.z + 1e-5));
}

vec3 smoothedNormal(vec3 normal, float amount, vec4 texel, vec3 meshTangent, vec3 meshBitangent) {
    return normalize(mix(normal, fromTangentSpace(texel, meshTangent, meshBitangent, normal), amount) + normal * 1e-4);
}
