vec3 hairHighlight(vec3 surface, vec3 color, float strength, float height, float thickness, float slide, float jagged,
                   float strands, float softness, float tint, float mask, vec3 headPoint, vec3 headRight, vec3 headUp,
                   vec3 toEye, vec3 worldNormal) {
    vec3 outward = normalize(headPoint + vec3(0.0, 1e-6, 0.0));
    vec3 around = normalize(vec3(outward.x, 1e-4, outward.z)) * (strands / 6.2832);
    float strand = 2.0 * smoothNoise(around * 2.0) - 1.0;
    float drift = 2.0 * smoothNoise(around + vec3(31.0)) - 1.0;
    float middle = height + slide * (1.0 - height) * headAxes(toEye, headRight, headUp).y + 0.5 * jagged * thickness * drift;
    // It narrows toward the silhouette, and stays off ears and anything else far from the skull.
    float reach = thickness * (1.0 + 1.5 * jagged * strand) * progress(0.1, 0.7, dot(worldNormal, toEye)) *
                  progress(1.7, 1.45, length(headPoint));
    float ring = edge(0.5 * softness, softness, reach - abs(outward.y - middle));
    return surface + color * mix(vec3(1.0), surface, tint) * (ring * strength * mask);
}
