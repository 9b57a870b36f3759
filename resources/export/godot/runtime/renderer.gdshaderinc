// The Compatibility renderer hands a shader its colours as sRGB, and takes them back so.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define LINEAR(color) fromShown(color)
#define LINEAR_TEXEL(texel) texelFromShown(texel)
#define FOR_ENGINE(color) forCubic(color)
#define UNDITHERED(shadow) shadow
// Matches runtime/second_draw.gd.
#define IS_GEOMETRY_DRAW ((CAMERA_VISIBLE_LAYERS >> 29u & 1u) == 1u)

{{srgb_functions}}
vec4 texelFromShown(vec4 texel) {
    return vec4(fromShown(texel.rgb), texel.a);
}

// It encodes with no straight part near black. This is the light that it shows as `shown`.
vec3 lightShownAs(vec3 shown) {
    return pow((max(shown, vec3(0.0)) + vec3(0.055)) / 1.055, vec3(2.4));
}

// It decodes with a cubic. This is a step of Newton's method toward the `x` that it decodes as `wanted`.
vec3 towardCubicRoot(vec3 x, vec3 wanted) {
    return x - (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - wanted) / (x * (x * 0.915918 + 1.364342) + 0.012523);
}

vec3 forCubic(vec3 color) {
    vec3 shown = toShown(max(color, vec3(0.0)));
    vec3 wanted = lightShownAs(shown);
    return towardCubicRoot(towardCubicRoot(shown + vec3(0.02), wanted), wanted);
}

// The colour that leaves just these half floats in the picture. It aims a little high, since a device may round down.
vec3 forStoring(vec3 stored) {
    vec3 wanted = lightShownAs(stored * 1.00015);
    vec3 x = min(pow(wanted / 0.305306, vec3(1.0 / 3.0)), sqrt(wanted / 0.682171));
    return towardCubicRoot(towardCubicRoot(towardCubicRoot(x, wanted), wanted), wanted);
}

// Fourteen bits are kept in a half float, as one of those from 0.5 up.
vec3 halvesOf(uvec3 bits) {
    return uintBitsToFloat((bits << 13u) + uvec3(0x3f000000u));
}

uvec3 bitsOf(vec3 halves) {
    return (floatBitsToUint(halves) - uvec3(0x3f000000u)) >> 13u;
}

// Our materials tell the screen chain up to twelve bits a channel. They are known by a blue that no light reaches.
vec3 toldAs(uvec3 bits) {
    return halvesOf(bits | uvec3(0u, 0u, 0x3000u));
}

bool isTold(vec3 stored) {
    return stored.b >= toldAs(uvec3(0u)).b;
}

vec3 toldSurface(float packed_normal, int code) {
    return forStoring(toldAs(uvec3(uint(packed_normal) & 4095u, uint(packed_normal) >> 12u, uint(code))));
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
#define UNDITHERED(shadow) undithered(shadow, FRAGCOORD.xy)

// These renderers turn a shadow's few samples differently in each pixel, and a block of 2×2 has four turns that are well
// spread. A pixel that is nearly all in or out keeps its side, so that a sharp edge does not turn to blocks.
float undithered(float shadow, vec2 place) {
    vec2 to_middle = vec2(1.0) - mod(floor(place), 2.0) - vec2(0.5);
    float of_row = shadow + dFdxFine(shadow) * to_middle.x;
    return clamp(of_row + dFdyFine(of_row) * to_middle.y, shadow - 0.3, shadow + 0.3);
}
#endif
