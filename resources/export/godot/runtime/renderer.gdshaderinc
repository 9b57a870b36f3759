// The Compatibility renderer hands a shader its colours as sRGB, and takes them back so.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define LINEAR(color) fromShown(color)
#define LINEAR_TEXEL(texel) texelFromShown(texel)
#define FOR_ENGINE(color) forCubic(color)

{{srgb_functions}}
vec4 texelFromShown(vec4 texel) {
    return vec4(fromShown(texel.rgb), texel.a);
}

// It encodes with no straight part near black. This is the light that it shows as `shown`.
vec3 lightShownAs(vec3 shown) {
    return pow((max(shown, vec3(0.0)) + vec3(0.055)) / 1.055, vec3(2.4));
}

// It decodes with a cubic, which this undoes.
vec3 forCubic(vec3 color) {
    vec3 x = toShown(max(color, vec3(0.0))) + vec3(0.02);
    vec3 wanted = lightShownAs(x - vec3(0.02));
    for (int i = 0; i < 2; ++i) {
        x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - wanted) / (x * (x * 0.915918 + 1.364342) + 0.012523);
    }
    return x;
}

// What a light must add to take the picture from one colour to the other. One that casts shadows is drawn in a pass of
// its own, and added as sRGB.
vec3 lightBetween(vec3 before, vec3 after, bool has_own_pass) {
    vec3 from = toShown(max(before, vec3(0.0)));
    vec3 to = toShown(max(after, vec3(0.0)));
    vec3 gained = has_own_pass ? lightShownAs(to - from) : lightShownAs(to) - lightShownAs(from);
    // Black is shown by a little light, which a channel that does not change must not gain.
    return gained * abs(sign(to - from));
}
#else
#define LINEAR(color) color
#define LINEAR_TEXEL(texel) texel
#define FOR_ENGINE(color) color
#endif
