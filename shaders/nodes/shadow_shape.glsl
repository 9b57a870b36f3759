// The light's direction as the model at rest would see it, however the bones have turned this surface.
vec3 lightAtRest(vec4 restX, vec4 restY, vec3 meshTangent, vec3 meshBitangent, vec3 meshNormal, vec3 toLight) {
    return toViewAxes(toLight, fromTangentSpace(restX, meshTangent, meshBitangent, meshNormal),
                      fromTangentSpace(restY, meshTangent, meshBitangent, meshNormal));
}

// All but boundless at the key's own direction, so that the shape is just as it was keyed there.
float shapeKeyWeight(vec3 at, vec3 light) {
    vec3 apart = at - light;
    return 1.0 / (dot(apart, apart) + 1e-5);
}

vec4 addShapeKey(vec4 soFar, vec3 at, vec3 light, vec3 vector, float number) {
    return soFar + vec4(vector, number) * shapeKeyWeight(at, light);
}

// `placing` is the weighted sum of the keys' places, and of 1. `sizing` is that of their tips and widths.
float shadowShape(float under, float amount, float blend, float taper, vec4 place, vec4 placing, vec4 sizing) {
    float weight = max(placing.w, 1e-9);
    vec3 from = signedTexel(place) - placing.xyz / weight;
    vec3 toTip = sizing.xyz / weight;
    float along = dot(from, toTip) / max(dot(toTip, toTip), 1e-9);
    float halfWidth = sizing.w / weight * max(1.0 - taper * along, 0.05);
    float within = length(vec2(along, length(from - toTip * along) / max(halfWidth, 1e-6)));
    return under + amount * edge(-1.0, max(blend, 0.02), -within) * step(1e-6, sizing.w);
}
