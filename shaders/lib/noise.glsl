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
