// Ink Lines, second half: each pixel finds the seed that covers it best, first along its row and then down its column.
// Tiles of 8×8 pixels record how far to look, so the cost follows the area of the lines and not of the picture.

vec2 seedOffset(vec4 seed) {
    int bits = int(seed.w);
    return vec2(float((bits & 4095) - 2048), float((bits >> 12 & 255) - 128)) / 8.0;
}

// How many pixels away the tile's seeds can mark.
vec4 inkTile(sampler2D seeds, ivec2 pixel, ivec4 bounds) {
    float reach = 0.0;
    if (isWithin(pixel, bounds.xy / 8, bounds.zw / 8)) {
        for (int i = 0; i < 64; ++i) {
            vec4 seed = texelAt(seeds, pixel * 8 + ivec2(i & 7, i >> 3), bounds);
            vec2 offset = abs(seedOffset(seed));
            reach = seed.x > 0.0 ? max(reach, floor(seed.x + max(offset.x, offset.y) + 0.49)) : reach;
        }
    }
    return vec4(reach);
}

// How many pixels away any seed can mark.
float inkFurthest(float width, float wobble, int tool, float widestStyle, vec4 lens) {
    float swell = (wobble > 0.0 ? 1.5 : 1.0) * (tool == 1 ? 1.5 : 1.0);
    return min((0.5 * width * widestStyle * swell + 1.8 * wobble) * lens.w / 1080.0, 235.0) + 2.0;
}

float inkReach(float width, float wobble, int tool, float offset, float widestStyle, vec4 lens) {
    return inkFurthest(width, wobble, tool, widestStyle, lens) + ceil(offset * lens.w / 1080.0);
}

vec4 inkNear(float width, float wobble, int tool, float widestStyle, sampler2D tiles, ivec2 pixel, ivec4 bounds,
             vec4 lens) {
    int span = int(ceil(inkFurthest(width, wobble, tool, widestStyle, lens) / 8.0));
    float reach = 0.0;
    for (int y = -span; y <= span; ++y) {
        for (int x = -span; x <= span; ++x) {
            // Tiles beyond the bounds were never drawn, and may hold anything.
            ivec2 tile = pixel + ivec2(x, y);
            float other = isWithin(tile, bounds.xy / 8, bounds.zw / 8) ? texelFetch(tiles, tile, 0).x : 0.0;
            reach = other > float(8 * max(abs(x), abs(y)) - 8) ? max(reach, other) : reach;
        }
    }
    return vec4(reach);
}

// The best seed in the row, with its offset now measured from this pixel.
vec4 inkRow(sampler2D seeds, sampler2D near, ivec2 pixel, ivec4 bounds) {
    int reach = int(texelFetch(near, pixel / 8, 0).x);
    vec4 best = vec4(0.0);
    float bestPower = -1e9;
    for (int x = max(-reach, bounds.x - pixel.x); reach > 0 && x <= min(reach, bounds.z - pixel.x); ++x) {
        vec4 seed = texelFetch(seeds, pixel + ivec2(x, 0), 0);
        float across = seedOffset(seed).x + float(x);
        float power = (seed.x + 0.5) * (seed.x + 0.5) - across * across;
        if (seed.x > 0.0 && power > bestPower) {
            best = vec4(seed.xyz, seed.w + 8.0 * float(x));
            bestPower = power;
        }
    }
    return best;
}

// From a pixel to the short piece of edge that a seed stands for. A wide line needs only its middle.
float distanceToSeed(vec4 seed, vec2 toSeed, bool smoothLines) {
    int shape = int(seed.w) >> 20;
    vec2 along = vec2(0.5 * float((shape >> 1) - 2), 1.0);
    along = (shape & 1) == 0 ? along : along.yx;
    // Without smoothing, a shift of a quarter step lets a line be an odd number of pixels wide.
    vec2 across = vec2(along.y, -along.x) * (along.y < 0.0 ? -0.25 : 0.25) / dot(along, along);
    vec2 toMiddle = smoothLines ? toSeed : toSeed + across;
    float extent = min(0.5, 1.0 / seed.x);
    return length(toMiddle - along * clamp(dot(toMiddle, along) / dot(along, along), -extent, extent));
}

// How much ink a brush or a pencil leaves. `across` runs from 0 in the middle of the line to 1 at its edge.
float inkLeft(vec4 spot, float across, int tool, float grain, float strokeLength, float imageHeight) {
    bool isBrush = tool == 1;
    float size = isBrush ? 0.35 * strokeLength : 2.2;
    // A bristle reads its own strip of the noise, which changes slowly along the line.
    vec4 under = spot + vec4(1.9, 1.3, 1.6, 0.0) * (isBrush ? across * size : 0.0);
    float tooth = (steadyNoise(under, size, 97.0) - 0.5) * (isBrush ? 1.0 : legibility(size, imageHeight));
    float dryness = steadyNoise(spot, strokeLength, 101.0) + 0.3 * across * across;
    return isBrush ? edge(0.0, 0.12, tooth + 1.15 - grain * (0.5 + 0.9 * dryness))
                   : mix(1.0, progress(-0.35, 0.3, tooth + 0.42 - 0.6 * dryness), grain);
}

// Gives the line's cover, depth and packed colour at this pixel.
vec4 inkFound(int tool, float grain, float strokeLength, float offset, float offsetAngle, sampler2D rows,
              sampler2D near, sampler2D geometryBuffer, sampler2D styleTable, ivec2 pixel, ivec4 bounds, vec4 lens,
              vec3 eyePosition, vec3 cameraRight, vec3 cameraUp, vec2 imageMiddle, bool smoothLines) {
    vec2 shift = turned(vec2(offset * lens.w / 1080.0, 0.0), -offsetAngle);
    pixel = clamp(pixel - ivec2(floor(shift + vec2(0.5))), bounds.xy, bounds.zw);
    int reach = int(texelFetch(near, pixel / 8, 0).x);
    vec4 found = vec4(0.0);
    if (reach > 0) {
        vec4 here = texelFetch(geometryBuffer, pixel, 0);
        float size = pixelSize(here.x, lens);
        vec3 sight = lens.y > 0.5 ? vec3(0.0, 0.0, 1.0) : normalize(viewPoint(pixel, 1.0, lens, imageMiddle));
        float facing = max(abs(dot(toViewAxes(normalOf(here), cameraRight, cameraUp), sight)), 0.03);
        // A line on this very surface lies behind the pixel by as much as the surface's slope allows.
        // A surface without lines shows only those that are in front of it.
        bool isBare = tableEntry(styleTable, here, 0).x == 0.0;
        float slack = isBare ? 0.0 : size * (2.0 + 2.5 * sqrt(1.0 - min(facing * facing, 1.0)) / facing);
        float hiddenBeyond = isSolid(here) ? here.x - (isBare ? size : 0.0) : 1e30;

        vec4 best = vec4(0.0);
        vec2 toBest = vec2(0.0);
        float bestCover = -1.5;
        for (int y = max(-reach, bounds.y - pixel.y); y <= min(reach, bounds.w - pixel.y); ++y) {
            vec4 seed = texelFetch(rows, pixel + ivec2(0, y), 0);
            vec2 toSeed = seedOffset(seed) + vec2(0.0, float(y));
            float apart = length(toSeed);
            float cover = seed.x - apart;
            // Where two lines both cover the pixel, one that is much nearer lies on top.
            float lead = min(cover, bestCover) > 1.0 ? (best.y - seed.y) / (20.0 * pixelSize(seed.y, lens)) : 0.0;
            if (seed.x > 0.0 && seed.y < hiddenBeyond + slack * (apart + 1.0) && cover + lead > bestCover) {
                best = seed;
                toBest = toSeed;
                bestCover = cover;
            }
        }
        if (best.x > 0.0) {
            float apart = distanceToSeed(best, toBest, smoothLines);
            float cover = clamp(best.x - apart + 0.5, 0.0, min(2.0 * best.x, 1.0));
            found = vec4(smoothLines ? cover : (apart <= best.x ? 1.0 : 0.0), best.y, best.z, 0.0);
            if (tool != 0) {
                vec3 point = worldPoint(pixel, best.y, lens, imageMiddle, eyePosition, cameraRight, cameraUp);
                vec4 spot = spotOnSurface(point, pixelSize(best.y, lens) * lens.w);
                found.x *= inkLeft(spot, min(apart / best.x, 1.0), tool, grain, strokeLength, lens.w);
            }
        }
    }
    return found;
}

vec4 inkOver(vec4 image, vec4 found) {
    vec4 result = image;
    if (found.x > 0.0) {
        int bits = int(found.z);
        vec3 color = vec3(float(bits & 255), float(bits >> 8 & 255), float(bits >> 16)) / 255.0;
        result = lineOver(image, decodeSrgb(color), found.x);
    }
    return result;
}

float inkDepth(float pixelDepth, vec4 found) {
    return depthUnderLine(pixelDepth, found.y, found.x);
}
