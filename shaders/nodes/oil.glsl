// Oil: three layers of strokes, each finer than the last, over the simplified picture. Each layer is a grid with one
// stroke in each cell, which takes its colour and its direction from the picture under its middle.
// A flow is a direction with its angle doubled, so that opposite ones add up; then how much detail there is.

vec2 doubledAngle(vec2 direction) {
    return vec2(direction.x * direction.x - direction.y * direction.y, 2.0 * direction.x * direction.y);
}

// For a pixel of a half-size buffer. Paint runs along edges, and where there are none, level round the form.
vec4 oilEdges(float strokeSize, sampler2D simple, sampler2D geometryBuffer, ivec2 pixel, ivec4 bounds, vec4 lens,
              vec3 cameraRight, vec3 cameraUp) {
    vec2 at = 2.0 * vec2(pixel) + vec2(1.0);
    vec2 apart = vec2(0.15 * strokeSize * lens.w / 1080.0, 0.0);
    vec4 across = readBetween(simple, at + apart, 1, bounds) - readBetween(simple, at - apart, 1, bounds);
    vec4 down = readBetween(simple, at + apart.yx, 1, bounds) - readBetween(simple, at - apart.yx, 1, bounds);
    float detail = sqrt(dot(across, across) + dot(down, down));
    vec2 flow = vec2(dot(down, down) - dot(across, across), -2.0 * dot(across, down)) / max(detail, 1e-4);

    vec4 geometry = texelAt(geometryBuffer, pixel * 2, bounds);
    vec3 level = toViewAxes(cross(normalOf(geometry), vec3(0.0, 1.0, 0.0)), cameraRight, cameraUp);
    return vec4(flow + (isSolid(geometry) ? 0.016 : 0.0) * doubledAngle(level.xy * vec2(1.0, -1.0)), detail, 0.0);
}

vec4 oilFlow(float strokeSize, sampler2D edges, ivec2 pixel, ivec4 bounds, vec4 lens) {
    vec2 at = 2.0 * vec2(pixel) + vec2(1.0);
    vec4 sum = vec4(0.0);
    if (isWithin(pixel, bounds.xy / 2, bounds.zw / 2)) {
        vec2 spoke = vec2(0.7 * strokeSize * lens.w / 1080.0, 0.0);
        for (int i = 0; i < 16; ++i) {
            sum += readBetween(edges, at + spoke * ((float(i) + 0.5) / 16.0), 2, bounds);
            spoke = turned(spoke, 137.5);
        }
    }
    return sum / 16.0;
}

// The cell of the `index`th of the sixteen strokes that can reach a point. Any two come in the same order everywhere.
vec2 strokeCell(vec2 point, int index) {
    vec2 first = floor(point - vec2(1.5));
    int turn = index * 7 & 15;
    return first + 4.0 * fract((vec2(float(turn & 3), float(turn >> 2)) - first) / 4.0);
}

// Four numbers from 0 to 1. The first two place the stroke's middle in its cell.
vec4 strokeDice(vec2 cell, float layer) {
    vec2 rolls = vec2(cellRandom(vec3(cell, layer)), cellRandom(vec3(cell, layer + 8.0))) * 65535.0 + vec2(0.5);
    return vec4(rolls / 65536.0, fract(rolls / 256.0));
}

// Along the flow; or where that is weak, as the hand sweeps.
vec2 strokeDirection(vec2 flow, vec2 middle, vec4 dice) {
    vec2 sweep = doubledAngle(turned(vec2(1.0, 0.0), 110.0 * flatNoise(middle / 260.0, 6.0) - 25.0));
    vec2 pull = flow + 0.006 * sweep;
    vec2 whim = turned(vec2(1.0, 0.0), 360.0 * dice.z);
    return normalize(whim * (length(pull) + 0.0006) + vec2(dot(pull, whim), pull.y * whim.x - pull.x * whim.y));
}

// How much a stroke covers of a point that is `offset` cells from its middle; how its relief catches a light at the
// top left; and how its bristles streak it. `cellPixels` is the side of a cell in the picture's pixels.
vec3 strokeMark(vec2 offset, vec2 direction, vec4 dice, float width, float cellPixels) {
    vec2 side = vec2(-direction.y, direction.x);
    float along = dot(offset, direction) / (1.05 + 0.3 * dice.w);
    float across = (dot(offset, side) + (fract(7.0 * dice.z) - 0.5) * 0.7 * width * (along * along - 0.5)) /
                   (width * (1.0 - 0.17 * along));
    vec3 mark = vec3(0.0);
    if (max(abs(along), abs(across)) < 1.0) {
        vec2 hairs = vec2(8.0 * width * across + 200.0 * dice.w, 0.6 * along);
        float clear = progress(2.0, 9.0, cellPixels);
        float bristle = flatNoise(hairs, 12.0) * clear;
        float groove = flatNoise(hairs + vec2(0.35, 0.0), 12.0) * clear - bristle;
        // It starts round and full, and runs dry at its tail.
        float rim = 1.0 - pow(along * along * along * along + across * across * across * across + 1e-6, 0.25);
        float load = 1.0 - progress(0.1, 1.0, along) * (0.75 - 1.6 * bristle);
        float cover = progress(0.0, 0.06 + 2.0 / cellPixels, rim - 0.08 * (0.5 - bristle)) * edge(0.45, 0.6, load);
        vec2 outward = side * (across * across * across) + direction * min(along * along * along, 0.0);
        mark = vec3(cover, dot(1.6 * groove * side - outward * clear, vec2(0.7071)), bristle);
    }
    return mark;
}

// A stroke's own paint: never mixed quite the same twice, streaked, and lit.
vec4 strokePaint(vec4 paint, vec3 mark, vec4 dice, float variation, float impasto) {
    vec3 stray = fract(vec3(13.0, 29.0, 47.0) * dice.w + vec3(dice.z)) - vec3(0.5);
    vec3 mixed = vec3(0.3 * stray.x + 0.25 * mark.z) + vec3(0.2, 0.02, -0.24) * stray.y + vec3(0.06, -0.07, 0.06) * stray.z;
    // The lights, and so faces, would look soiled by as much as the darks can take.
    vec3 change = (variation * mixed + vec3(0.22 * impasto * mark.y)) * (1.0 - 0.6 * progress(0.6, 0.95, grey(straight(paint))));
    return vec4(max(paint.rgb + change * (0.7 * paint.rgb + vec3(0.15 * paint.a)), vec3(0.0)), paint.a);
}

// What the weave of the canvas multiplies paint by. It shows in patches, where the paint is thin.
float canvasShade(vec2 place, float canvas, float canvasSize, float imageHeight) {
    vec2 threads = place / canvasSize;
    vec2 slub = vec2(flatNoise(threads * vec2(1.0, 0.2), 13.0), flatNoise(threads * vec2(0.2, 1.0), 14.0));
    vec2 wave = sin(6.2832 * (threads + 0.35 * slub));
    float thinness = 0.6 + 0.8 * flatNoise(place / 45.0, 15.0);
    return 1.0 + 0.07 * canvas * thinness * (dot(wave, vec2(0.6) + slub) + 0.5 * wave.x * wave.y) * legibility(0.5 * canvasSize, imageHeight);
}

// How much darker a pixel is than both its sides, across or down: it lies on a fine line, such as a mouth or a letter.
float fineLine(vec4 image, vec2 at, float apart, sampler2D inputBuffer, ivec4 bounds) {
    float sides = 0.0;
    for (int i = 0; i < 2; ++i) {
        vec2 aside = vec2(float(1 - i), float(i)) * apart;
        sides = max(sides, min(grey(asPaint(readBetween(inputBuffer, at + aside, 1, bounds)).rgb),
                               grey(asPaint(readBetween(inputBuffer, at - aside, 1, bounds)).rgb)));
    }
    return sides - grey(asPaint(image).rgb) - (1.0 - image.a);
}

vec4 oilOver(vec4 image, float strokeSize, float detail, float looseness, float variation, float impasto, float canvas,
             float canvasSize, int mask, float share, sampler2D inputBuffer, sampler2D simple, sampler2D flow,
             sampler2D objectsTable, sampler2D geometryBuffer, vec4 geometryTexel, ivec2 pixel, ivec4 bounds,
             vec2 imageUv, float imageAspect, float imageHeight) {
    vec2 place = placeOnSheet(imageUv, imageAspect);
    vec2 at = vec2(pixel) + vec2(0.5);
    vec4 paint = texelAt(simple, pixel, bounds) * share;
    for (int layer = 0; layer < 3; ++layer) {
        float size = strokeSize * pow(0.52, float(layer));
        float cellPixels = size * imageHeight / 1080.0;
        for (int i = 0; i < 16; ++i) {
            vec2 cell = strokeCell(place / size, i);
            vec4 dice = strokeDice(cell, float(layer));
            vec2 offset = place / size - cell - dice.xy;
            if (length(offset) < 1.5) {
                vec2 middle = at - offset * cellPixels;
                vec4 found = readBetween(flow, middle, 2, bounds);
                float need = layer == 0 ? 1.0 : progress(0.7, 1.0, found.z * detail * (layer == 1 ? 24.0 : 9.0));
                vec2 direction = vec2(0.0);
                vec3 mark = vec3(0.0);
                if (need > 0.0) {
                    direction = strokeDirection(found.xy, (cell + dice.xy) * size, dice);
                    mark = strokeMark(offset, direction, dice, 0.42 - 0.07 * float(layer), cellPixels);
                }
                if (mark.x > 0.0) {
                    // A stroke stops a little past where the picture turns to another colour, and more so at its ends.
                    vec4 own = readBetween(simple, middle, 1, bounds);
                    float overrun = looseness * (0.6 + 0.5 * mark.z);
                    vec2 back = direction * clamp(dot(offset, direction), -overrun, overrun);
                    back = mix(back, offset, min(0.5 * looseness, 1.0));
                    float misfit = distance(own, readBetween(simple, at - back * cellPixels, 1, bounds));
                    float fit = 1.0 - edge(0.24 - 0.04 * float(layer), 0.1, misfit);
                    fit *= need * paintShareAt(middle, mask, objectsTable, geometryBuffer, bounds);
                    paint = mix(paint, strokePaint(own, mark, dice, variation, impasto), mark.x * fit * own.a);
                }
            }
        }
    }
    float accent = progress(0.02, 0.1, fineLine(image, at, 0.13 * strokeSize * imageHeight / 1080.0, inputBuffer, bounds));
    paint = mix(paint, asPaint(image), accent * share * min(detail * (1.3 + flatNoise(place / 9.0, 16.0)), 1.0));
    paint = vec4(paint.rgb * canvasShade(place, canvas, canvasSize, imageHeight), paint.a);
    vec4 painted = asLight(paint);
    // A game cannot say what is behind a model, so the paint on one is never thinner than it was.
    return isSolid(geometryTexel) ? mix(image, painted + image * max(1.0 - painted.a / max(image.a, 1e-4), 0.0), share)
                                  : painted + image * ((1.0 - share) * (1.0 - painted.a));
}

vec4 oilBackground(vec4 image, float strokeSize, float variation, float impasto, float canvas, float canvasSize,
                   int mask, vec2 imageUv, float imageAspect, float imageHeight) {
    vec2 place = placeOnSheet(imageUv, imageAspect);
    vec4 under = asPaint(vec4(image.rgb, 1.0));
    vec4 paint = under;
    for (int layer = 0; layer < 2; ++layer) {
        float size = strokeSize * (layer == 0 ? 2.2 : 1.3);
        for (int i = 0; i < 16; ++i) {
            vec2 cell = strokeCell(place / size, i);
            vec4 dice = strokeDice(cell, float(layer + 3));
            vec2 offset = place / size - cell - dice.xy;
            if (length(offset) < 1.5 && (layer == 0 || fract(5.0 * dice.w) < 0.4)) {
                vec2 direction = strokeDirection(vec2(0.0), (cell + dice.xy) * size, dice);
                vec3 mark = strokeMark(offset, direction, dice, 0.42, size * imageHeight / 1080.0);
                paint = mix(paint, strokePaint(under, mark, dice, 0.7 * variation, 0.7 * impasto), mark.x);
            }
        }
    }
    vec3 color = paint.rgb * canvasShade(place, canvas, canvasSize, imageHeight);
    return mask == 1 ? image : vec4(color * color, image.a);
}
