// From 0 to 1. Integer arithmetic gives every device the same value.
float cellRandom(vec3 cell) {
    uint bits = uint(int(cell.x) + 65536) * 73856093u + uint(int(cell.y) + 65536) * 19349663u +
                uint(int(cell.z) + 65536) * 83492791u;
    bits = (bits ^ (bits >> 15u)) * 739982445u;
    bits = (bits ^ (bits >> 12u)) * 695872825u;
    return float((bits ^ (bits >> 15u)) & 65535u) / 65535.0;
}

float noiseInLayer(vec3 cell, vec2 blend) {
    return mix(mix(cellRandom(cell), cellRandom(cell + vec3(1.0, 0.0, 0.0)), blend.x),
               mix(cellRandom(cell + vec3(0.0, 1.0, 0.0)), cellRandom(cell + vec3(1.0, 1.0, 0.0)), blend.x), blend.y);
}

// From 0 to 1, changing over about one unit. The lattice is tilted so that flat walls do not show its grid.
float smoothNoise(vec3 point) {
    vec3 tilted = vec3(dot(point, vec3(0.8, 0.36, -0.48)), dot(point, vec3(-0.6, 0.48, -0.64)),
                       dot(point, vec3(0.0, 0.8, 0.6)));
    vec3 cell = floor(tilted);
    vec3 within = tilted - cell;
    vec3 blend = within * within * (vec3(3.0) - 2.0 * within);
    return mix(noiseInLayer(cell, blend.xy), noiseInLayer(cell + vec3(0.0, 0.0, 1.0), blend.xy), blend.z);
}

// A spot is a place in pixels of a picture 1080 high, then log2 of the metres that one of those spans there.
// On the screen it has no metres.
vec4 spotOnSurface(vec3 position, float viewHeight) {
    float metres = max(viewHeight / 1080.0, 1e-12);
    return vec4(position / metres, log2(metres));
}

vec4 spotOnScreen(vec2 screenPoint) {
    return vec4(screenPoint, 0.0, 1000.0);
}

// From 0 to 1, changing over about `size` pixels. On a surface it is the two octaves nearest to that size, each fixed
// in metres, in the shares that keep both their contrast and their mean size.
float steadyNoise(vec4 spot, float size, float seed) {
    bool isOnScreen = spot.w > 999.0;
    float level = isOnScreen ? 0.0 : spot.w + log2(size);
    float octave = floor(level);
    float growth = exp2(level - octave);
    vec3 fine = spot.xyz * (growth / size);
    float value = smoothNoise(fine + vec3(seed + 17.3 * octave)) - 0.5;
    if (!isOnScreen) {
        float share = clamp((1.0 - 1.0 / (growth * growth)) / 0.75, 0.0, 1.0);
        float coarse = smoothNoise(0.5 * fine + vec3(seed + 17.3 * (octave + 1.0))) - 0.5;
        value = value * sqrt(1.0 - share) + coarse * sqrt(share);
    }
    return 0.5 + value;
}
