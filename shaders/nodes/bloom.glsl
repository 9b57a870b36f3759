// Each read falls between four pixels, so sixteen reads cover the block.
vec4 bloomBright(float threshold, sampler2D inputBuffer, ivec2 pixel, ivec4 bounds) {
    vec2 size = vec2(textureSize(inputBuffer, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; ++i) {
        ivec2 corner = pixel * 8 + ivec2(i & 3, i >> 2) * 2 + ivec2(1, 1);
        if (isWithin(corner, bounds.xy + ivec2(1, 1), bounds.zw)) {
            vec3 color = min(textureLod(inputBuffer, vec2(corner) / size, 0.0).rgb, vec3(64.0));
            sum += color * (max(largest(color) - threshold, 0.0) / max(largest(color), 1e-6));
        }
    }
    return vec4(sum / 16.0, 0.0);
}

// A narrow bell on a wide one: a bright core with a long skirt.
vec4 bloomBlur(sampler2D source, ivec2 pixel, ivec2 direction, float radius, vec4 lens) {
    float reach = max(radius * lens.w / 1080.0 / 8.0, 1.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -int(reach); i <= int(reach); ++i) {
        float squared = float(i * i) / (reach * reach);
        float weight = exp(-4.5 * squared) + exp(-24.0 * squared);
        sum += smallTexelAt(source, pixel + direction * i) * weight;
        total += weight;
    }
    return sum / total;
}

vec4 bloomAcross(float radius, sampler2D bright, ivec2 pixel, vec4 lens) {
    return bloomBlur(bright, pixel, ivec2(1, 0), radius, lens);
}

vec4 bloomDown(float radius, sampler2D across, ivec2 pixel, vec4 lens) {
    return bloomBlur(across, pixel, ivec2(0, 1), radius, lens);
}

vec3 glowAt(sampler2D glow, ivec2 pixel) {
    vec2 place = (vec2(pixel) + vec2(0.5)) / (8.0 * vec2(textureSize(glow, 0)));
    return textureLod(glow, place, 0.0).rgb;
}

vec4 bloomOver(vec4 image, float strength, vec3 tint, sampler2D glow, ivec2 pixel) {
    return vec4(image.rgb + glowAt(glow, pixel) * tint * strength, image.a);
}
