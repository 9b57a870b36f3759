// `mode`: 0 blend, 1 multiply, 2 add, 3 screen, 4 darken, 5 lighten.
vec3 mixColors(vec3 a, vec3 b, float amount, int mode) {
    vec3 blended = b;
    if (mode == 1) {
        blended = a * b;
    } else if (mode == 2) {
        blended = a + b;
    } else if (mode == 3) {
        blended = a + b - a * b;
    } else if (mode == 4) {
        blended = min(a, b);
    } else if (mode == 5) {
        blended = max(a, b);
    }
    return mix(a, blended, clamp(amount, 0.0, 1.0));
}
