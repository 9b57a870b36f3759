// The Compatibility renderer hands a shader its colours as sRGB, and takes them back so.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define LINEAR(color) fromShown(color)
#define LINEAR_TEXEL(texel) texelFromShown(texel)
#define FOR_ENGINE(color) toShown(color)

vec3 fromShown(vec3 color) {
    return mix(pow((max(color, vec3(0.0)) + vec3(0.055)) / 1.055, vec3(2.4)), color / 12.92, step(color, vec3(0.04045)));
}

vec4 texelFromShown(vec4 texel) {
    return vec4(fromShown(texel.rgb), texel.a);
}

vec3 toShown(vec3 color) {
    return max(1.055 * pow(max(color, vec3(1e-9)), vec3(1.0 / 2.4)) - vec3(0.055), vec3(0.0));
}

// It draws each light that casts shadows in a pass of its own, and adds those as sRGB. This is what such a pass must
// give to take the picture from one colour to the other.
vec3 addedInOwnPass(vec3 before, vec3 after) {
    return pow((max(toShown(after) - toShown(before), vec3(0.0)) + vec3(0.055)) / 1.055, vec3(2.4));
}
#else
#define LINEAR(color) color
#define LINEAR_TEXEL(texel) texel
#define FOR_ENGINE(color) color
#endif
