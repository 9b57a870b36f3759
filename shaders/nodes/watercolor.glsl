// Watercolour. More pigment is a higher power of the colour, so most of this works out that power.

// What is seen at a pixel, for marks that hold still on it. The background and the lines over it have only the sheet.
vec4 spotSeen(vec4 geometryTexel, ivec2 pixel, vec2 imageUv, float imageAspect, vec4 lens, vec2 imageMiddle,
              vec3 eyePosition, vec3 cameraRight, vec3 cameraUp) {
    vec3 point = worldPoint(pixel, geometryTexel.x, lens, imageMiddle, eyePosition, cameraRight, cameraUp);
    return isSolid(geometryTexel) ? spotOnSurface(point, pixelSize(geometryTexel.x, lens) * lens.w)
                                  : spotOnScreen(placeOnSheet(imageUv, imageAspect));
}

// The paper's height, from -0.5 to 0.5, and how far it slopes away from a light at the top left.
vec2 paperTooth(vec4 spot, float paperSize, float imageHeight) {
    float coarse = steadyNoise(spot, paperSize, 0.0) - 0.5;
    float beside = steadyNoise(spot + vec4(0.3, 0.3, 0.3, 0.0) * paperSize, paperSize, 0.0) - 0.5;
    float fine = (steadyNoise(spot, 0.45 * paperSize, 31.0) - 0.5) * legibility(0.45 * paperSize, imageHeight);
    return vec2(0.8 * coarse + 0.6 * fine, 2.0 * (beside - coarse)) * legibility(paperSize, imageHeight);
}

// How much more of each primary has settled here: slow clouds that part a little in hue, and pools with hard rims.
vec3 pigmentDrift(vec4 spot, float washSize, float tooth) {
    float cloud = steadyNoise(spot, washSize, 5.0) - 0.5;
    float hue = steadyNoise(spot, 0.7 * washSize, 11.0) - 0.5;
    float ripple = steadyNoise(spot, 0.3 * washSize, 23.0) - 0.5;
    float frill = steadyNoise(spot, 0.07 * washSize, 47.0) - 0.5;
    float shore = hue - 0.6 * cloud + 0.4 * ripple + 0.13 * frill + 0.03 * tooth - 0.04;
    float pool = edge(0.0, 0.02, shore) * (0.3 + 0.55 * exp(-30.0 * abs(shore))) * progress(-0.3, 0.1, cloud);
    return vec3(1.2 * cloud + 0.45 * ripple + pool - 0.1) + vec3(0.55, -0.05, -0.55) * hue;
}

// How far inside the ragged border of the painting a place lies.
float insideBorder(vec2 place, float imageAspect, float border, float tooth) {
    vec2 beyond = max(abs(place) - vec2(imageAspect, 1.0) * 540.0 + vec2(2.5 * border), vec2(0.0));
    float ragged = 1.1 * flatNoise(place / 170.0, 3.0) + 0.4 * flatNoise(place / vec2(60.0, 14.0), 4.0) + 0.3 * tooth;
    return border > 0.0 ? border * (1.5 + ragged) - length(beyond) : 1000.0;
}

// `color` and the result are paint that covers. `contrast` is how much darker this is than what lies round it, or below
// zero, lighter.
vec3 washOnPaper(vec3 color, float contrast, vec4 spot, vec4 paperSpot, vec2 place, float dilution, float unevenness,
                 float washSize, float darkEdges, float granulation, float dryBrush, vec3 paper, float paperSize,
                 float relief, float border, float imageAspect, float imageHeight) {
    vec2 tooth = paperTooth(paperSpot, paperSize, imageHeight);
    float inside = insideBorder(place, imageAspect, border, tooth.x);
    float lightness = grey(color);
    vec3 density = exp(unevenness * pigmentDrift(spot, washSize, tooth.x));
    density *= 1.0 - dilution * (0.7 + 0.3 * lightness);
    density *= 1.0 + darkEdges * (progress(0.0, 0.08, contrast) * (0.4 + 0.6 * lightness) + 0.6 * exp(-0.25 * abs(inside)));
    density *= exp(-1.5 * granulation * tooth.x * (1.0 - 0.5 * lightness));

    // A dry brush skips the hollows, in streaks, and stops short of darker washes.
    vec4 streaks = vec4(0.12 * paperSpot.x - 0.04 * paperSpot.y, paperSpot.y + 0.3 * paperSpot.x, paperSpot.zw);
    float thirst = steadyNoise(spot, 0.8 * washSize, 67.0);
    float streak = progress(0.5, 0.95, steadyNoise(streaks, 0.1 * washSize, 59.0)) * progress(0.55, 0.9, thirst);
    float dryness = dryBrush * (2.2 * streak + 2.6 * thirst * progress(0.01, 0.1, -contrast)) * progress(0.25, 0.7, lightness);
    density *= (1.0 - edge(0.62, 0.2, dryness - 0.7 * tooth.x)) * edge(0.0, 2.5, inside);
    return sqrt(paper) * pow(mix(vec3(0.06, 0.055, 0.1), vec3(1.0), color), density) * (1.0 + 0.08 * relief * tooth.y);
}

// Paint with its coverage scaled by how wet it is.
vec4 wetPaint(float wetness, float washSize, float share, vec4 spot, sampler2D simple, ivec2 pixel, ivec4 bounds) {
    float wet = edge(1.05 - 1.1 * wetness, 0.3, steadyNoise(spot, 1.3 * washSize, 79.0)) * progress(0.0, 0.1, wetness);
    return texelAt(simple, pixel, bounds) * (wet * share);
}

// The wet paint that runs to a pixel of a half-size buffer. From behind, it runs only into what is wet too.
vec4 bledPaint(float bleed, sampler2D wet, sampler2D geometryBuffer, ivec2 pixel, ivec4 bounds, vec4 lens,
               vec2 imageMiddle) {
    vec2 at = 2.0 * vec2(pixel) + vec2(1.0);
    vec4 sum = vec4(0.0);
    if (isWithin(pixel, bounds.xy / 2, bounds.zw / 2)) {
        vec2 place = (at - imageMiddle) * (1080.0 / lens.w);
        float feather = 0.72 + 0.36 * flatNoise(place / 13.0, 7.0) + 0.2 * flatNoise(place / 4.0, 8.0);
        float reach = bleed * feather * lens.w / 1080.0;
        vec4 here = texelAt(geometryBuffer, pixel * 2, bounds);
        float hiddenBeyond = isSolid(here) ? here.x + 4.0 * reach * pixelSize(here.x, lens) : 1e30;
        float wetHere = texelAt(wet, pixel * 2, bounds).a;
        vec2 spoke = turned(vec2(reach, 0.0), 240.0 * flatNoise(place / 6.0, 9.0));
        for (int i = 0; i < 20; ++i) {
            vec2 source = at + spoke * ((float(i) + 0.5) / 20.0);
            float depth = texelAt(geometryBuffer, ivec2(floor(source)), bounds).x;
            sum += readBetween(wet, source, 1, bounds) * (depth > hiddenBeyond ? wetHere : 1.0);
            spoke = turned(spoke, 137.5);
        }
    }
    return sum / 20.0;
}

// How much darker paint is than the ring round it, with all of it on white.
float paintContrast(vec4 own, vec2 at, float radius, sampler2D simple, ivec4 bounds) {
    vec4 around = vec4(0.0);
    for (int i = 0; i < 8; ++i) {
        around += readBetween(simple, at + turned(vec2(radius * ((i & 1) == 0 ? 1.0 : 0.5), 0.0), 45.0 * float(i)), 1, bounds);
    }
    vec4 change = around / 8.0 - own;
    return grey(change.rgb) - change.a;
}

vec4 watercolorOver(vec4 image, float dilution, float unevenness, float washSize, float darkEdges, float edgeWidth,
                    float granulation, float dryBrush, float tremor, vec3 paper, float paperSize, float relief,
                    int paperSpace, float border, int mask, float share, vec4 spot, sampler2D simple, sampler2D bled,
                    sampler2D objectsTable, sampler2D geometryBuffer, vec4 geometryTexel, ivec2 pixel, ivec4 bounds,
                    vec2 imageUv, float imageAspect, float imageHeight) {
    vec2 place = placeOnSheet(imageUv, imageAspect);
    vec2 at = vec2(pixel) + vec2(0.5);
    vec2 stray = 1.4 * vec2(flatNoise(place / 31.0, 0.0), flatNoise(place / 31.0, 1.0)) +
                 0.6 * vec2(flatNoise(place / 7.0, 2.0), flatNoise(place / 7.0, 5.0));
    vec2 source = at + stray * (tremor * imageHeight / 1080.0);
    source = mix(at, source, paintShareAt(source, mask, objectsTable, geometryBuffer, bounds));
    vec4 own = readBetween(simple, source, 1, bounds);
    vec4 run = 0.9 * readBetween(bled, at, 2, bounds);

    vec4 result = image;
    if (max(max(own.a, run.a), image.a) > 0.0) {
        float contrast = paintContrast(own, source, edgeWidth * imageHeight / 1080.0, simple, bounds);
        // A game cannot say what is behind a model, so where a wash falls short of one, there is bare paper.
        own += vec4(isSolid(geometryTexel) ? max(image.a - own.a, 0.0) : 0.0);
        vec4 paint = own * (share * (1.0 - run.a)) + run;
        // Pigment runs into a lighter wash more readily than water lifts it from a darker one.
        vec3 color = min(straight(paint), mix(own.rgb + vec3(1.0 - own.a), straight(paint), 0.3));
        color = washOnPaper(color, contrast * (1.0 - run.a), spot,
                                 paperSpace == 0 ? spotOnScreen(place) : spot, place, dilution, unevenness, washSize,
                                 darkEdges, granulation, dryBrush, paper, paperSize, relief, border, imageAspect,
                                 imageHeight);
        vec4 painted = asLight(vec4(color, 1.0) * paint.a);
        result = isSolid(geometryTexel) ? mix(image, painted, share) : painted + image * ((1.0 - share) * (1.0 - painted.a));
    }
    return result;
}

vec4 watercolorBackground(vec4 image, float dilution, float unevenness, float washSize, float darkEdges,
                          float granulation, float dryBrush, vec3 paper, float paperSize, float relief, float border,
                          int mask, vec2 imageUv, float imageAspect, float imageHeight) {
    vec2 place = placeOnSheet(imageUv, imageAspect);
    vec3 color = washOnPaper(asPaint(vec4(image.rgb, 1.0)).rgb, 0.0, spotOnScreen(place), spotOnScreen(place), place,
                             dilution, unevenness, washSize, darkEdges, granulation, dryBrush, paper, paperSize, relief,
                             border, imageAspect, imageHeight);
    return mask == 1 ? image : vec4(color * color, image.a);
}
