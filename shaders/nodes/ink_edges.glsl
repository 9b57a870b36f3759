// Ink Lines, first half: finds the edges between pixels, and leaves a seed for each.
// A seed holds the line's radius, its depth, its packed colour, and its packed place and direction.
// A style is two table entries: (width scale, material, object, 1 if it has its own colour), (colour, from surface).

// Offsets are in eighths of a pixel. `shape` is the axis that the edge cuts, plus twice its lean of 0 to 4.
float packSeedPlace(vec2 offset, int shape) {
    ivec2 eighths = ivec2(round(clamp(offset, vec2(-15.0), vec2(15.0)) * 8.0));
    return float((eighths.x + 2048) + 4096 * (eighths.y + 128) + 1048576 * shape);
}

float packColor(vec3 color) {
    vec3 steps = round(encodeSrgb(clamp(color, 0.0, 1.0)) * 255.0);
    return steps.r + 256.0 * steps.g + 65536.0 * steps.b;
}

float angleBetween(vec4 a, vec4 b) {
    return degreesBetween(normalOf(a), normalOf(b));
}

// Linear across any plane on the screen.
float planarDepth(vec4 geometry, vec4 lens) {
    return isSolid(geometry) ? (lens.y > 0.5 ? geometry.x : 1.0 / geometry.x) : (lens.y > 0.5 ? 1e20 : 0.0);
}

// The step in depth from `a` to `b` that the slope on neither side explains, in pixels of a picture 1080 high.
float depthStep(vec4 beforeA, vec4 a, vec4 b, vec4 afterB, vec4 lens) {
    float across = planarDepth(b, lens) - planarDepth(a, lens);
    float slopeA = planarDepth(a, lens) - planarDepth(beforeA, lens);
    float slopeB = planarDepth(afterB, lens) - planarDepth(b, lens);
    float unexplained = abs(across - clamp(across, min(slopeA, slopeB), max(slopeA, slopeB)));
    float metres = lens.y > 0.5 ? unexplained : unexplained * a.x * b.x;
    return isSolid(a) && isSolid(b) ? metres / pixelSize(min(a.x, b.x), lens) * 1080.0 / lens.w : 1e6;
}

// A cheap first test, which most pixels fail.
bool mayBeEdge(vec4 a, vec4 b, float gap, float creaseAngle, vec4 lens) {
    bool differs = drawIn(a) != drawIn(b) || abs(a.x - b.x) > gap * pixelSize(min(a.x, b.x), lens) * lens.w / 1080.0;
    if (!differs && a.z != b.z) {
        differs = dot(normalOf(a), normalOf(b)) < cos(radians(creaseAngle));
    }
    return differs && (isSolid(a) || isSolid(b));
}

// Gives how firm the edge from `pixel` along `axis` is, from 0 for none to 1; then 1 if the second pixel owns it.
// `kinds` switches silhouettes, creases, material borders and object borders.
vec2 inkEdge(ivec2 pixel, ivec2 axis, vec4 kinds, bool intersections, float gap, float creaseAngle,
             sampler2D geometryBuffer, sampler2D styleTable, ivec4 bounds, vec4 lens) {
    vec4 beforeA = texelAt(geometryBuffer, pixel - axis, bounds);
    vec4 a = texelAt(geometryBuffer, pixel, bounds);
    vec4 b = texelAt(geometryBuffer, pixel + axis, bounds);
    vec4 afterB = texelAt(geometryBuffer, pixel + axis * 2, bounds);
    vec4 styleA = tableEntry(styleTable, a, 0);
    vec4 styleB = tableEntry(styleTable, b, 0);

    float jump = depthStep(beforeA, a, b, afterB, lens);
    bool apart = jump > gap;
    bool bothSurfaces = a.y > 0.75 && b.y > 0.75;
    bool sameObject = styleA.z == styleB.z;
    // What a curved surface turns from one pixel to the next is no fold.
    float fold = angleBetween(a, b) - min(angleBetween(beforeA, a), angleBetween(b, afterB));

    float firm = apart && (a.y >= 0.0 || b.y >= 0.0) && drawIn(a) != -drawIn(b) ? kinds.x * progress(0.9 * gap, 8.0 * gap, jump) : 0.0;
    if (bothSurfaces) {
        bool creased = !apart && sameObject && fold > creaseAngle;
        firm = max(firm, creased ? kinds.y * progress(0.9 * creaseAngle, creaseAngle + 50.0, fold) : 0.0);
        firm = max(firm, styleA.y != styleB.y ? kinds.z : 0.0);
        firm = max(firm, sameObject ? 0.0 : kinds.w);
        firm = max(firm, intersections && !apart && !sameObject && fold > 10.0 ? 1.0 : 0.0);
    }
    bool secondIsNearer = !isSolid(a) || (isSolid(b) && b.x < a.x);
    bool secondOwns = apart || styleA.x == styleB.x ? secondIsNearer : styleB.x > styleA.x;
    return vec2(firm, secondOwns ? 1.0 : 0.0);
}

// A half if `other` belongs with `a`, and minus a half if with `b`.
float sideOfEdge(vec4 other, vec4 a, vec4 b, float gap, vec4 lens) {
    bool withA = drawIn(other) == drawIn(a);
    if (drawIn(a) == drawIn(b)) {
        float scale = gap * pixelSize(a.x, lens) * lens.w / 1080.0;
        withA = abs(other.x - a.x) / scale + 4.0 * distance(normalOf(other), normalOf(a)) <
                abs(other.x - b.x) / scale + 4.0 * distance(normalOf(other), normalOf(b));
    }
    return withA ? 0.5 : -0.5;
}

// How many pixels along `axis` the edge has moved, one pixel to the side.
float edgeShift(ivec2 pixel, ivec2 axis, ivec2 aside, float gap, sampler2D geometryBuffer, ivec4 bounds, vec4 lens) {
    vec4 a = texelAt(geometryBuffer, pixel, bounds);
    vec4 b = texelAt(geometryBuffer, pixel + axis, bounds);
    return sideOfEdge(texelAt(geometryBuffer, pixel + aside, bounds), a, b, gap, lens) +
           sideOfEdge(texelAt(geometryBuffer, pixel + aside + axis, bounds), a, b, gap, lens);
}

// How much of a circle round an edge's owner lies on that same surface: a half beside a straight edge, a quarter in a
// corner, and next to none on a speck or a wire.
float shareOnSurface(ivec2 pixel, vec4 owner, float reach, sampler2D geometryBuffer, sampler2D styleTable, ivec4 bounds,
                     vec4 lens) {
    float material = tableEntry(styleTable, owner, 0).y;
    float count = 0.0;
    for (int i = 0; i < 16; ++i) {
        float angle = 0.3927 * (float(i) + 0.5);
        vec4 other = texelAt(geometryBuffer, pixel + ivec2(round(vec2(cos(angle), sin(angle)) * reach)), bounds);
        bool isNear = abs(other.x - owner.x) < 16.0 * reach * pixelSize(owner.x, lens);
        bool isAlike = min(other.y, owner.y) < 0.0 || tableEntry(styleTable, other, 0).y == material;
        count += isSolid(other) && isAlike && isNear ? 1.0 : 0.0;
    }
    return count / 16.0;
}

// The share of its width that a line has here, from how hard the hand presses. `tool`: 0 pen, 1 brush, 2 pencil.
float inkPressure(vec4 spot, int tool, float grain, float gaps, float strokeLength) {
    float swell = 1.0;
    if (tool == 1) {
        swell = mix(1.0, 0.3 + 1.2 * progress(0.15, 0.85, steadyNoise(spot, 0.7 * strokeLength, 83.0)), grain);
    }
    if (gaps > 0.0) {
        // The noise lies below this for about that share of its length.
        float lifted = 0.5 + 0.08 * log2(gaps / max(1.0 - gaps, 1e-6));
        swell *= sqrt(progress(lifted, lifted + 0.12, steadyNoise(spot, strokeLength, 89.0)));
    }
    return swell;
}

vec4 inkSeed(float width, vec3 color, float fromSurface, float darkness, bool followsLight, vec3 overallLight,
             bool silhouettes, float gap, bool creases, float creaseAngle,
             bool materialBorders, bool objectBorders, bool intersections, float thinFar,
             float thinSmall, float thinLit, float taper, float wobble, float wobbleSize, int tool, float grain,
             float gaps, float strokeLength, sampler2D geometryBuffer, sampler2D sceneBuffer,
             sampler2D styleTable, ivec2 pixel, ivec4 bounds, vec4 lens, vec3 eyePosition,
             vec3 cameraRight, vec3 cameraUp, vec3 toKeyLight, float focusDepth, float modelRadius, vec2 imageMiddle) {
    vec4 here = texelAt(geometryBuffer, pixel, bounds);
    bool right = mayBeEdge(here, texelAt(geometryBuffer, pixel + ivec2(1, 0), bounds), gap, creaseAngle, lens);
    bool below = mayBeEdge(here, texelAt(geometryBuffer, pixel + ivec2(0, 1), bounds), gap, creaseAngle, lens);
    vec4 kinds = vec4(float(silhouettes), float(creases), float(materialBorders), float(objectBorders));
    vec2 found = vec2(0.0);
    ivec2 axis = ivec2(1, 0);
    for (int i = right ? 0 : 1; i < (below ? 2 : 1) && found.x == 0.0; ++i) {
        axis = ivec2(1 - i, i);
        found = inkEdge(pixel, axis, kinds, intersections, gap, creaseAngle, geometryBuffer, styleTable, bounds, lens);
    }
    vec4 seed = vec4(0.0);
    if (found.x > 0.0) {
        ivec2 ownerPixel = pixel + axis * int(found.y);
        vec4 owner = texelAt(geometryBuffer, ownerPixel, bounds);
        vec4 style = tableEntry(styleTable, owner, 0);
        vec4 paint = style.w > 0.5 ? tableEntry(styleTable, owner, 1) : vec4(color, fromSurface);
        vec3 own = followsLight ? paint.rgb * overallLight : paint.rgb;
        vec3 shade = deepened(min(straight(texelAt(sceneBuffer, ownerPixel, bounds)), vec3(1.0)), darkness);

        // The steps on either side tell where the true edge runs, to a quarter of a pixel.
        float before = edgeShift(pixel, axis, -axis.yx, gap, geometryBuffer, bounds, lens);
        float after = edgeShift(pixel, axis, axis.yx, gap, geometryBuffer, bounds, lens);
        vec2 offset = vec2(axis) * (0.5 + (before + after) / 4.0);

        float radius = 0.5 * width * style.x * paintInId(owner.y).x * mix(1.0, sqrt(found.x), taper) *
                       mix(1.0, min(focusDepth / owner.x, 1.0), thinFar) *
                       (1.0 - thinLit * progress(-0.3, 0.8, dot(normalOf(owner), toKeyLight)));
        if (thinSmall > 0.0) {
            float reach = max(3.0 * width * lens.w / 1080.0, 2.0);
            float share = shareOnSurface(ownerPixel, owner, reach, geometryBuffer, styleTable, bounds, lens);
            radius *= 1.0 - 0.8 * thinSmall * progress(0.1875, 0.0, share);
        }
        vec3 point = worldPoint(ownerPixel, owner.x, lens, imageMiddle, eyePosition, cameraRight, cameraUp);
        radius *= inkPressure(spotOnSurface(point, pixelSize(owner.x, lens) * lens.w), tool, grain, gaps, strokeLength);
        if (wobble > 0.0) {
            point /= wobbleSize * modelRadius;
            vec3 stray = vec3(smoothNoise(point), smoothNoise(point.yzx + vec3(17.0)),
                              smoothNoise(point.zxy + vec3(41.0))) * 2.0 - vec3(1.0);
            offset += toViewAxes(stray, cameraRight, cameraUp).xy * vec2(1.0, -1.0) * (wobble * lens.w / 1080.0);
            radius *= 1.0 + min(0.3 * wobble, 0.5) * stray.x;
        }
        seed = vec4(min(radius * lens.w / 1080.0, 220.0), owner.x, packColor(mix(own, shade, paint.a)),
                    packSeedPlace(offset, axis.y + 2 * int(after - before + 2.0)));
    }
    return seed;
}
