// Gives occlusion and depth. Each pixel of a 3×3 block turns its spiral of samples differently.
vec4 occlusionRough(float radius, sampler2D geometryBuffer, ivec2 pixel, ivec4 bounds, vec4 lens, vec3 cameraRight,
                    vec3 cameraUp, float modelRadius, float samplePhase, vec2 imageMiddle) {
    vec4 here = texelAt(geometryBuffer, pixel * 2, bounds);
    float sum = 0.0;
    if (here.x > 0.0 && here.y > 0.0) {
        vec3 point = viewPoint(pixel * 2, here.x, lens, imageMiddle);
        vec3 normal = toViewAxes(normalOf(here), cameraRight, cameraUp);
        float reach = radius * modelRadius;
        float pixels = min(reach / pixelSize(here.x, lens), 0.25 * lens.w);
        float phase = (float(pixel.x % 3 * 3 + pixel.y % 3) + samplePhase) / 9.0;
        for (int i = 0; i < 8; ++i) {
            float turn = 2.39996 * float(i) + 6.28319 * phase;
            vec2 stride = vec2(cos(turn), sin(turn)) * (pixels * (float(i) + fract(4.0 * phase)) / 8.0);
            ivec2 other = clamp(pixel * 2 + ivec2(round(stride)), bounds.xy, bounds.zw);
            vec4 there = texelFetch(geometryBuffer, other, 0);
            vec3 toOther = viewPoint(other, there.x, lens, imageMiddle) - point;
            float apart = max(length(toOther), 0.02 * reach);
            float rise = progress(0.15, 1.0, dot(toOther, normal) / apart);
            sum += there.x > 0.0 ? rise * progress(1.6 * reach, 0.4 * reach, apart) : 0.0;
        }
    }
    return vec4(sum / 8.0, here.x, 0.0, 0.0);
}

// The mean of a square of texels, of those that lie near `depth`.
float occlusionNear(sampler2D source, ivec2 corner, int side, float depth, vec4 lens) {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < side * side; ++i) {
        vec4 other = smallTexelAt(source, corner + ivec2(i % side, i / side));
        float apart = abs(other.y - depth) / (8.0 * pixelSize(depth, lens));
        sum += vec2(other.x, 1.0) / (1.0 + apart * apart);
    }
    return sum.x / max(sum.y, 1e-12);
}

vec4 occlusionEven(sampler2D rough, ivec2 pixel, vec4 lens) {
    vec4 here = smallTexelAt(rough, pixel);
    if (here.y > 0.0) {
        here.x = occlusionNear(rough, pixel - ivec2(1, 1), 3, here.y, lens);
    }
    return here;
}

vec4 occlude(vec4 image, float strength, vec3 color, sampler2D even, ivec2 pixel, vec4 geometryTexel, vec4 lens) {
    float amount = 0.0;
    if (geometryTexel.y > 0.0) {
        amount = 1.0 - exp(-4.0 * strength * occlusionNear(even, pixel / 2, 2, geometryTexel.x, lens));
    }
    return vec4(image.rgb * mix(vec3(1.0), color, amount), image.a);
}
