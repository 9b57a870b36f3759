// Object space in units of a pixel, for a model that fills the picture.
vec3 objectPixels(vec3 objectPosition, float modelRadius) {
    return objectPosition * (540.0 / modelRadius);
}

// `space`: 0 object, 1 screen, 2 steady.
float noiseLevel(float size, float detail, int space, vec2 screenPoint, vec3 objectPosition, float modelRadius,
                 float viewHeight) {
    float blob = max(size, 0.01);
    vec3 layers = vec3(0.0);
    if (space == 2) {
        vec4 spot = spotOnSurface(objectPosition, viewHeight);
        layers = vec3(steadyNoise(spot, blob, 0.0), steadyNoise(spot.yzxw, blob / 2.3, 0.0),
                      steadyNoise(spot.zxyw, blob / 5.1, 0.0));
    } else {
        vec3 point = (space == 0 ? objectPixels(objectPosition, modelRadius) : vec3(screenPoint, 0.0)) / blob;
        layers = vec3(smoothNoise(point), smoothNoise(point.yzx * 2.3), smoothNoise(point.zxy * 5.1));
    }
    vec3 weights = vec3(1.0, 0.7 * detail, 0.5 * detail * detail);
    return clamp(0.5 + dot(layers - vec3(0.5), weights) / length(weights), 0.0, 1.0);
}

float noiseValue(float level) {
    return level;
}

float noiseOffset(float level, float strength) {
    return (2.0 * level - 1.0) * strength;
}
