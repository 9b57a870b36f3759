float grey(vec3 color) {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

float largest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Rises from 0 to 1 over `width`, centred on `threshold`; a plain step when the width is 0.
float edge(float threshold, float width, float x) {
    float t = clamp((x - threshold) / max(width, 1e-9) + 0.5, 0.0, 1.0);
    return width > 0.0 ? t * t * (3.0 - 2.0 * t) : (x > threshold ? 1.0 : 0.0);
}

// How far `x` has come from `low` to `high`, held within 0 and 1.
float progress(float low, float high, float x) {
    return high == low ? (x >= high ? 1.0 : 0.0) : clamp((x - low) / (high - low), 0.0, 1.0);
}

// Lays one stop of a ramp over the colour that the stops below it give.
vec3 rampStop(vec3 below, float at, float previous, float position, vec3 color, bool soft) {
    return mix(below, color, progress(soft ? previous : position, position, at));
}

vec3 encodeSrgb(vec3 color) {
    vec3 high = 1.055 * pow(max(color, vec3(1e-6)), vec3(1.0 / 2.4)) - vec3(0.055);
    return mix(high, color * 12.92, step(color, vec3(0.0031308)));
}

vec3 decodeSrgb(vec3 color) {
    vec3 high = pow((max(color, vec3(0.0)) + vec3(0.055)) / 1.055, vec3(2.4));
    return mix(high, color / 12.92, step(color, vec3(0.04045)));
}

// A darker, richer shade of a colour, as line artists pick it.
vec3 deepened(vec3 color, float darkness) {
    return color * mix(vec3(1.0), color / max(largest(color), 1e-4), 0.8) * pow(max(1.0 - darkness, 1e-4), 2.2);
}

// From 0 to 1 in so many flat bands, or smoothly in fewer than two.
float inSteps(float share, float steps) {
    return steps > 1.5 ? min(floor(share * steps) / (steps - 1.0), 1.0) : share;
}

// Across the ground, where 0° is along +Z and 90° along +X.
vec3 alongHeading(float heading) {
    return vec3(sin(radians(heading)), 0.0, cos(radians(heading)));
}

// For unit vectors. Unlike the arc cosine of their product, it is exact at small angles.
float degreesBetween(vec3 a, vec3 b) {
    return degrees(2.0 * asin(min(0.5 * distance(a, b), 1.0)));
}

// The direction, of no set length, that an octahedral pair of numbers stands for.
vec3 unfoldedNormal(vec2 folded) {
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    return vec3(folded - sign(folded) * max(-z, 0.0), z);
}
