// 1 facing the light, 0.5 side-on, 0 facing away.
float halfLambert(vec3 worldNormal, vec3 toLight) {
    return 0.5 * dot(worldNormal, toLight) + 0.5;
}

float pushedFacing(vec3 worldNormal, vec3 toLight, float push) {
    return halfLambert(worldNormal, toLight) + push;
}

// Holds light at full brightness without changing its hue.
vec3 limited(vec3 illumination) {
    return illumination / max(1.0, largest(illumination));
}

vec3 skyAndGround(vec3 sky, vec3 ground, vec3 worldNormal) {
    return mix(ground, sky, 0.5 * worldNormal.y + 0.5);
}

// With `combine` 0 every light is banded and then added. With 1 only the strongest facing is kept, to be banded
// once, so that any number of lamps give the same few tones.
vec3 addToonLight(vec3 sumSoFar, vec3 tone, float facing, vec3 lightColor, int combine) {
    return combine == 0 ? sumSoFar + tone * lightColor : max(sumSoFar, vec3(facing * min(largest(lightColor), 1.0)));
}

float mergedFacing(vec3 lightSum) {
    return lightSum.r;
}

vec3 toonIllumination(vec3 lightSum, vec3 mergedTone, vec3 ambientLight, int combine, bool limit) {
    vec3 total = (combine == 0 ? lightSum : mergedTone) + ambientLight;
    return limit ? limited(total) : total;
}

// What a matte white surface would show under one light.
vec3 irradiance(vec3 worldNormal, vec3 toLight, vec3 lightColor, float sunShadow) {
    return lightColor * (max(dot(worldNormal, toLight), 0.0) * sunShadow);
}

// Reaches 0 at `range`, with no peak close to the lamp.
float lampFalloff(float reach, float range) {
    float squared = reach * reach / (range * range);
    float window = max(1.0 - squared * squared, 0.0);
    return window * window;
}

float spotCone(float cosine, float edgeCosine, float softness) {
    return 1.0 - pow(clamp((1.0 - cosine) / (1.0 - edgeCosine), 1e-4, 1.0), 1.0 / softness);
}

// The last band ends a little short of the range, where a pool has all but faded.
float bandedPool(float reached, float bands) {
    return bands > 0.0 ? ceil(reached * bands - 0.05) / bands : reached;
}

// How far toward a light a point must go to leave its own model, taken as an upright cylinder round the head.
float distanceOutOfModel(vec3 position, vec3 toLight, vec3 headCentre, vec3 extent) {
    vec3 from = position - headCentre;
    float across = max(dot(toLight.xz, toLight.xz), 1e-8);
    float along = dot(from.xz, toLight.xz);
    float room = max(extent.x * extent.x - dot(from.xz, from.xz), 0.0);
    float toSide = (sqrt(along * along + across * room) - along) / across;
    float toEnd = (toLight.y > 0.0 ? extent.y - from.y : extent.z + from.y) / max(abs(toLight.y), 1e-4);
    return max(min(toSide, toEnd), 0.0) + 0.02 * extent.x;
}

// A cast shadow is in or out, with the edge where the filtered shadow map passes one half.
float crispShadow(float filtered) {
    return step(0.5, filtered);
}

float levelOfLight(vec3 lit, vec3 unlit) {
    return clamp(grey(lit) / max(grey(unlit), 1e-4), 0.0, 1.0);
}

// A gleam that is laid over a lit surface keeps its strength in the shade of day, and fades in the dark.
vec3 gleamOn(vec3 surface, vec3 color, float tint, bool followsLight, float level) {
    return color * mix(vec3(followsLight ? min(3.0 * level, 1.0) : 1.0), surface, tint);
}

vec3 occludedAmbient(vec3 ambientLight, float modelOcclusion) {
    return ambientLight * modelOcclusion;
}

// The side that faces away from a light with shadows counts as in its shadow.
float nextLeastShadow(float leastShadow, float lightShadow, bool castsShadow, vec3 meshNormal, vec3 toLight) {
    return castsShadow ? min(leastShadow, lightShadow * step(0.0, dot(meshNormal, toLight))) : leastShadow;
}

// Here it does not.
float nextLeastCastShadow(float leastCastShadow, float lightShadow, vec3 meshNormal, vec3 toLight) {
    return min(leastCastShadow, mix(1.0, lightShadow, step(0.0, dot(meshNormal, toLight))));
}
