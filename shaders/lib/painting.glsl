// What Watercolour and Oil share. Lengths are in pixels of a picture 1080 high.
// Paint is the square root of a colour, which mixes more as pigment does than light, premultiplied by its coverage.

// From the middle of the picture, right and down.
vec2 placeOnSheet(vec2 imageUv, float imageAspect) {
    return (imageUv - vec2(0.5)) * vec2(imageAspect, 1.0) * 1080.0;
}

// A glow over the background has colour and no coverage.
vec4 asPaint(vec4 image) {
    float cover = clamp(max(image.a, largest(image.rgb)), 0.0, 1.0);
    return vec4(sqrt(clamp(image.rgb, 0.0, 1.0) * cover), cover);
}

vec4 asLight(vec4 paint) {
    return vec4(paint.rgb * straight(paint), paint.a);
}

// Between the pixels of a buffer that is `shrink` times smaller than the picture. `at` is in the picture's pixels.
vec4 readBetween(sampler2D source, vec2 at, int shrink, ivec4 bounds) {
    vec2 held = clamp(at / float(shrink), vec2(bounds.xy / shrink) + vec2(0.5), vec2(bounds.zw / shrink) + vec2(0.5));
    return textureLod(source, held / vec2(textureSize(source, 0)), 0.0);
}

// `mask`: 0 all, 1 only the listed objects, 2 all but them.
float maskShare(int mask, sampler2D objectsTable, vec4 geometryTexel) {
    return isInScope(1e30, mask, objectsTable, geometryTexel) ? 1.0 : 0.0;
}

float paintShare(int mask, sampler2D objectsTable, vec4 geometryTexel) {
    return maskShare(mask, objectsTable, geometryTexel) * paintedMedia(objectsTable, geometryTexel);
}

float paintShareAt(vec2 at, int mask, sampler2D objectsTable, sampler2D geometryBuffer, ivec4 bounds) {
    float share = 1.0;
    if (mask != 0) {
        share = paintShare(mask, objectsTable, texelAt(geometryBuffer, ivec2(floor(at)), bounds));
    }
    return share;
}

// How much shows of a texture that fine. What a small picture cannot hold would only be noise.
float legibility(float size, float imageHeight) {
    return progress(0.4, 1.8, size * imageHeight / 1080.0);
}

// From -0.5 to 0.5, changing over about one unit.
float flatNoise(vec2 point, float seed) {
    vec2 cell = floor(point);
    vec2 within = point - cell;
    return noiseInLayer(vec3(cell, seed), within * within * (vec2(3.0) - 2.0 * within)) - 0.5;
}

// Kuwahara's filter: the means of eight sectors of a disc, each counting for more the more even it is.
vec4 simplified(float simplify, sampler2D inputBuffer, ivec2 pixel, ivec4 bounds, vec4 lens) {
    vec2 at = vec2(pixel) + vec2(0.5);
    vec4 centre = asPaint(texelAt(inputBuffer, pixel, bounds));
    vec2 spoke = vec2(simplify * lens.w / 1080.0, 0.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int sector = 0; sector < 8; ++sector) {
        vec2 side = vec2(-spoke.y, spoke.x);
        vec4 inner = asPaint(readBetween(inputBuffer, at + 0.45 * spoke, 1, bounds)) - centre;
        vec4 left = asPaint(readBetween(inputBuffer, at + 0.9 * spoke - 0.3 * side, 1, bounds)) - centre;
        vec4 right = asPaint(readBetween(inputBuffer, at + 0.9 * spoke + 0.3 * side, 1, bounds)) - centre;
        vec4 mean = (inner + left + right) / 4.0;
        float variance = (dot(inner, inner) + dot(left, left) + dot(right, right)) / 4.0 - dot(mean, mean);
        float weight = 1.0 / ((0.001 + variance) * (0.001 + variance));
        sum += mean * weight;
        total += weight;
        spoke = 0.70711 * (spoke + side);
    }
    return centre + sum / total;
}
