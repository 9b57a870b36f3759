// Straight down, so that shallows and foam hold still as the camera moves.
float depthOfWater(float depthBehind, vec3 viewPosition, vec3 toEye, vec3 meshNormal) {
    return distanceBehind(depthBehind, viewPosition) * max(abs(dot(toEye, meshNormal)), 0.05);
}

// Two slow swells, and one fine one, each from 0 to 1.
vec3 ripplesAt(float rippleSize, float speed, vec3 worldPosition, float time) {
    vec3 place = vec3(worldPosition.x, 0.0, worldPosition.z) / max(rippleSize, 0.005);
    vec3 moved = vec3(0.12, 0.35, 0.05) * (speed * time);
    return vec3(smoothNoise(place + moved), smoothNoise(place.zyx * 1.3 - moved + vec3(31.0)),
                smoothNoise(place * 6.0 + moved * 4.0));
}

// A band along the shore, and a broken line that laps in toward it.
float foamAt(float foamDepth, float speed, float rippleSize, float depthBehind, vec3 viewPosition, vec3 toEye,
             vec3 meshNormal, vec3 worldPosition, float time) {
    vec3 ripples = ripplesAt(rippleSize, speed, worldPosition, time);
    float offshore = depthOfWater(depthBehind, viewPosition, toEye, meshNormal) / max(foamDepth, 1e-6);
    float lap = fract(0.25 * speed * time + 0.6 * ripples.y);
    float lapping = step(abs(offshore - 2.2 + 1.7 * lap), 0.5 * lap * (ripples.x - 0.25));
    return foamDepth > 0.0 ? max(step(offshore, 0.2 + 0.6 * ripples.x), lapping) : 0.0;
}

vec3 waterColor(vec3 shallow, vec3 deep, float depth, float steps, vec3 foam, float crests, float below, vec3 ripples,
                float foaming) {
    vec3 color = mix(shallow, deep, inSteps(progress(0.0, depth, below * (0.85 + 0.3 * ripples.y)), steps));
    float crest = step(abs(ripples.x - 0.55), 0.12 * (ripples.y - 0.45));
    return mix(color, foam, max(foaming, crest * crests));
}

float waterOpacity(float depth, float clarity, float below, float foaming) {
    return max(1.0 - clarity * progress(depth, 0.0, below), foaming);
}

// Sparks crowd toward where the light would be mirrored.
vec3 waterGlints(float glints, vec3 ripples, vec3 meshNormal, vec3 toLight, vec3 toEye, vec3 lightColor,
                 float sunShadow) {
    float mirrored = progress(0.9, 1.0, dot(meshNormal, normalize(toLight + toEye * 1.0001)));
    return limited(lightColor) * (glints * sunShadow * step(1.0 - 0.42 * mirrored, ripples.z * (0.55 + 0.45 * ripples.x)));
}
