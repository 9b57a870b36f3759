// `mask`: 0 all, 1 only the listed objects, 2 all but them.
bool isInScope(float maxDistance, int mask, sampler2D objectsTable, vec4 geometryTexel) {
    bool chosen = true;
    if (mask != 0) {
        chosen = (tableEntry(objectsTable, geometryTexel, 0).x > 0.5) == (mask == 1);
    }
    return chosen && geometryTexel.x <= maxDistance;
}

// How much of a pixel a cel node restyles.
float celShare(float maxDistance, int mask, sampler2D objectsTable, vec4 geometryTexel, vec4 lightTexel) {
    return isInScope(maxDistance, mask, objectsTable, geometryTexel) ? lightTexel.b / max(lightTexel.a, 1e-4) : 0.0;
}

vec4 restyled(vec4 image, vec3 color, float share) {
    return vec4(mix(image.rgb, color * image.a, share), image.a);
}

vec4 postCel(vec4 image, float threshold, float transition, bool isClamped, vec3 lightTint, float lightGain,
             vec3 shadowTint, float shadowGain, float lightBlend, float shadowBlend, float share, vec4 baseTexel,
             vec4 lightTexel) {
    float level = levelInBuffer(lightTexel);
    float lit = edge(threshold, transition, isClamped ? min(level, 1.0) : level);
    vec3 tinted = straight(baseTexel) * mix(shadowTint * shadowGain, lightTint * lightGain, lit);
    return restyled(image, tinted + straight(image) * mix(shadowBlend, lightBlend, lit), share);
}

// Bands are tried from the highest threshold down, starting from a gain of -1.
float bandGain(float above, float at, float threshold, float gain) {
    return at > threshold ? above : gain;
}

// Where the scene is black it has no hue, so the base colour gives it.
vec4 postBands(vec4 image, float gain, float blowout, float brightness, float share, vec4 baseTexel) {
    vec3 base = straight(baseTexel);
    vec3 hue = largest(image.rgb) > 1e-6 ? straight(image) : base + vec3(1e-6);
    return restyled(image, normalize(hue) * (brightness * (gain < 0.0 ? blowout : grey(base) * gain)), share);
}
