// How high up the head the ring lies, and how far it reaches from there, where it breaks up by noise alone.
vec2 noisyRing(vec3 outward, float jagged, float strands) {
    vec3 around = normalize(vec3(outward.x, 1e-4, outward.z)) * (strands / 6.2832);
    return vec2(jagged * (smoothNoise(around + vec3(31.0)) - 0.5),
                1.0 + 1.5 * jagged * (2.0 * smoothNoise(around * 2.0) - 1.0));
}

// The same as patches with a smooth top, from which strokes run down the locks. They end in the gaps between locks.
vec2 ringOfStrokes(vec3 outward, vec3 normal, float jagged, float strands) {
    float along = angleRoundHead(mix(outward, normal, 0.12)) * strands / 6.2832;
    float luck = cellRandom(vec3(floor(along), 3.0, 5.0));
    float stroke = 2.6 * progress(0.35, 1.0, luck) * (1.0 - abs(2.0 * fract(along) - 1.0));
    float acrossPatch = 2.0 * fract(along / 6.5 + 0.4 * sin(0.37 * along)) - 1.0;
    float inPatch = sqrt(max(1.0 - 1.35 * acrossPatch * acrossPatch, 0.0));
    float onLock = progress(0.45, 0.8, dot(normal, outward));
    return vec2(-jagged * stroke * inPatch, mix(1.0, inPatch * (0.9 + stroke), min(1.25 * jagged, 1.0))) * onLock;
}

float hairRing(float height, float thickness, float slide, float jagged, float strands, float locks, float softness,
               float mask, vec3 headPoint, vec3 headRight, vec3 headUp, vec3 toEye, vec3 worldNormal, vec3 meshNormal) {
    vec3 outward = normalize(headPoint + vec3(0.0, 1e-6, 0.0));
    vec3 normal = headAxes(meshNormal, headRight, headUp);
    vec2 shape = mix(noisyRing(outward, jagged, strands), ringOfStrokes(outward, normal, jagged, strands), locks);
    float middle = height + slide * (1.0 - height) * headAxes(toEye, headRight, headUp).y + thickness * shape.x;
    // It narrows toward the silhouette, and stays off ears and anything else far from the skull.
    float reach = thickness * shape.y * progress(0.1, 0.7, dot(worldNormal, toEye)) * progress(1.7, 1.45, length(headPoint));
    return mask * edge(0.5 * softness, softness, reach - abs(mix(outward.y, normal.y, 0.08 * locks) - middle));
}

vec3 hairHighlight(vec3 surface, vec3 color, float strength, float tint, bool followsLight, float ring, float lightLevel) {
    return surface + gleamOn(surface, color, tint, followsLight, lightLevel) * (ring * strength);
}

// It shows only where that light falls, and in that light's colour.
vec3 hairHighlightOfLight(vec3 color, float strength, float tint, float ring, vec3 ownColor, vec3 worldNormal,
                          vec3 toLight, vec3 lightColor, float sunShadow) {
    float lit = edge(0.2, 0.25, dot(worldNormal, toLight)) * sunShadow;
    return color * mix(vec3(1.0), ownColor, tint) * limited(lightColor) * (ring * strength * lit);
}
