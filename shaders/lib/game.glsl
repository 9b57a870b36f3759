// What the screen chain needs in someone else's frame.

// `fogCurve`: the density of an exponential fog, its exponent, 1 if it goes by distance and not by depth, and the most
// that a fog between two depths reaches. `fogSpan`: those two depths, and that fog's exponent.
float gameFogAmount(float pixelDepth, ivec2 pixel, vec4 lens, vec2 imageMiddle, vec4 fogCurve, vec3 fogSpan) {
    float reach = fogCurve.z > 0.5 ? length(viewPoint(pixel, pixelDepth, lens, imageMiddle)) : pixelDepth;
    float between = edge(0.5 * (fogSpan.x + fogSpan.y), fogSpan.y - fogSpan.x, reach);
    float amount = fogCurve.x > 0.0 ? 1.0 - exp(-pow(max(reach * fogCurve.x, 1e-9), fogCurve.y))
                                    : fogCurve.w * pow(max(between, 1e-9), fogSpan.z);
    return pixelDepth > 0.0 ? min(amount, 0.98) : 0.0;
}

// Bands and lines are worked out on the clear picture, and the fog is then put back over them.
vec3 withoutGameFog(vec3 color, vec3 fogColor, float fogAmount) {
    return max(color - fogColor * fogAmount, vec3(0.0)) / (1.0 - fogAmount);
}

vec4 withGameFog(vec4 image, vec3 fogColor, float fogAmount) {
    return restyled(image, fogColor, fogAmount);
}

// A game's own material tells only how it looks lit, and unlit.
float lightByRatio(vec3 lit, vec3 base) {
    return grey(lit) / grey(max(base, vec3(0.01)));
}

// `behindTexel` is the sky; or, with an alpha of 0, something that the chain leaves as it is.
vec4 overSky(vec4 image, vec4 behindTexel, vec4 filteredSky) {
    vec4 shown = image.a < 1.0 ? clamp(image, 0.0, 1.0) : image;
    return vec4(behindTexel.a > 0.5 ? shown.rgb + filteredSky.rgb * (1.0 - shown.a) : behindTexel.rgb, 1.0);
}

// For an engine whose ids are whole numbers: paint in a few steps, which are finest round the usual width.
int stepOfPaint(float id, int widthSteps, int mediaSteps) {
    vec2 paint = paintInId(id);
    float width = min(4.0 * paint.x, min(2.0 + 2.0 * paint.x, 4.0 + paint.x));
    return min(int(width + 0.5), widthSteps - 1) + widthSteps * int((1.0 - paint.y) * float(mediaSteps - 1) + 0.5);
}

vec2 paintAtStep(int index, int widthSteps, int mediaSteps) {
    float width = float(index % widthSteps);
    return vec2(widthSteps > 1 ? max(0.25 * width, max(0.5 * width - 1.0, width - 4.0)) : 1.0,
                1.0 - float(index / widthSteps) / max(float(mediaSteps - 1), 1.0));
}
