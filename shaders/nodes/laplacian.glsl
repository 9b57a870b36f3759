// Half the kernel, which scales with the picture to the nearest odd size.
int laplacianReach(float kernel, vec4 lens) {
    return max(int(0.5 * kernel * lens.w / 1080.0), 1);
}

// The normal, and a measure of depth: in relative mode one that is linear across any plane.
vec4 laplacianSample(int depthMode, sampler2D geometryBuffer, ivec2 pixel, ivec4 bounds, vec4 lens, float farDepth) {
    vec4 geometry = texelAt(geometryBuffer, pixel, bounds);
    bool reciprocal = depthMode == 0 && lens.y < 0.5;
    return isSolid(geometry) ? vec4(normalOf(geometry), reciprocal ? 1.0 / geometry.x : geometry.x)
                             : vec4(0.0, 0.0, 0.0, reciprocal ? 0.0 : 2.0 * farDepth);
}

vec4 laplacianRow(sampler2D rows, ivec2 pixel, ivec4 bounds) {
    return texelAt(rows, pixel, bounds);
}

// Gives the line's strength, and its depth. `sum` is over the whole kernel.
vec4 laplacianLine(float kernel, float normalLow, float normalHigh, float depthLow, float depthHigh, int depthMode,
                   vec4 sum, sampler2D geometryBuffer, ivec2 pixel, ivec4 bounds, vec4 lens, float farDepth) {
    float side = float(2 * laplacianReach(kernel, lens) + 1);
    float others = side * side - 1.0;
    vec4 centre = laplacianSample(depthMode, geometryBuffer, pixel, bounds, lens, farDepth);
    vec4 mean = (sum - centre) / others;
    vec4 response = abs(centre - mean);
    // Normals are zero on the background, so their mean tells how much of the kernel is covered.
    float covered = max(length(mean.xyz), 0.5 / others);
    float depthResponse = depthMode == 0 ? response.w / (2.0 * lens.x) : response.w;
    float depth = centre.w < 2.0 * farDepth ? centre.w : 2.0 * farDepth - response.w / covered;
    if (depthMode == 0 && lens.y < 0.5) {
        bool anyCovered = mean.w * others * farDepth > 0.5;
        depthResponse = centre.w > 0.0 ? response.w / centre.w : (anyCovered ? 1e9 : 0.0);
        depth = centre.w > 0.0 ? 1.0 / centre.w : covered / max(mean.w, 1e-30);
    }
    float strength = max(progress(normalLow, normalHigh, 0.5 * largest(response.xyz)),
                         progress(depthLow, depthHigh, depthResponse));
    return vec4(strength, max(depth, 1e-9), 0.0, 0.0);
}

vec4 laplacianFound(sampler2D lines, ivec2 pixel) {
    return texelFetch(lines, pixel, 0);
}

vec4 laplacianOver(vec4 image, vec3 color, vec4 found) {
    return lineOver(image, color, found.x);
}

float laplacianDepth(float pixelDepth, vec4 found) {
    return depthUnderLine(pixelDepth, found.y, found.x);
}
