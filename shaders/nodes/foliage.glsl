// The mesh holds the normals of its mass, which must not turn over on the back of a leaf.
vec3 massNormal(vec3 meshNormal, float seenSide) {
    return meshNormal * seenSide;
}

// A mass is thin at its edge. Cast shadows play no part: what is lit from behind lies in its own.
vec3 translucentGlow(vec3 highlight, vec3 color, float strength, float size, float softness, vec3 worldNormal,
                     vec3 toLight, vec3 toEye, vec3 lightColor) {
    float against = progress(0.2, 0.9, -dot(toLight, toEye));
    float thinness = 1.0 - abs(dot(worldNormal, toEye));
    return highlight + color * limited(lightColor) * (strength * against * edge(1.0 - size, softness, thinness));
}

// No longer than 1.6 times its strength, which its descriptor gives as its reach.
vec3 windSway(float strength, float heading, float speed, float gustSize, float flutter, float stiffHeight,
              float weight, vec3 worldPosition, float rootHeight, float time) {
    vec3 downwind = alongHeading(heading);
    float passed = speed * time;
    float gust = smoothNoise(worldPosition * vec3(1.0, 0.2, 1.0) / gustSize - downwind * (0.7 * passed));
    vec3 trembling = sin(worldPosition.zxy * 9.0 + worldPosition.yzx * 5.0 + vec3(4.3, 5.9, 5.1) * passed);
    float pliant = stiffHeight > 0.0 ? pow(progress(0.0, stiffHeight, rootHeight), 2.0) : 1.0;
    return (downwind * (1.3 * gust - 0.3) + trembling * (0.33 * flutter)) * (strength * pliant * clamp(weight, 0.0, 1.0));
}
