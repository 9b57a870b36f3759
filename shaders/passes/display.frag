#version 440

// Matches DisplayUniforms in render/shaders/uniforms.h.
layout(std140, binding = 1) uniform Display {
    vec3 cameraRight;
    float sightHeight;
    vec3 cameraUp;
    vec2 size;
    vec2 tileOrigin;
    vec2 pictureSize;
    int isBottomRowFirst;
    int smoothsEdges;
    int isTransparent;
    int isCovered;
    int isLinear;
} display;

layout(binding = 8) uniform sampler2D picture;
{{declarations}}

layout(location = 0) out vec4 outColor;

vec4 tap(vec2 pixel) {
    return clamp(textureLod(picture, pixel / display.size, 0.0), 0.0, 1.0);
}

float brightness(vec4 color, vec3 background) {
    return sqrt({{grey}}(color.rgb + background * (1.0 - color.a)));
}

// Blurs along an edge, whose direction is found from the four corners of the pixel.
vec4 smoothed(vec4 centre, vec2 pixel, vec3 background) {
    float topLeft = brightness(tap(pixel + vec2(-0.5, -0.5)), background);
    float topRight = brightness(tap(pixel + vec2(0.5, -0.5)), background);
    float bottomLeft = brightness(tap(pixel + vec2(-0.5, 0.5)), background);
    float bottomRight = brightness(tap(pixel + vec2(0.5, 0.5)), background);
    vec2 along = vec2(topLeft + topRight - bottomLeft - bottomRight, topRight + bottomRight - topLeft - bottomLeft);
    if (length(along) < 0.06) {
        return centre;
    }
    vec2 reach = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02) * 0.4, -1.5, 1.5);
    return 0.5 * (tap(pixel + reach) + tap(pixel - reach));
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, display.isBottomRowFirst != 0 ? display.size.y - gl_FragCoord.y : gl_FragCoord.y);
{{surface}}
    vec3 background = {{color}};

    if (display.isLinear != 0) {
        vec4 light = display.isCovered != 0 ? max(texelFetch(picture, ivec2(pixel), 0), 0.0) : vec4(0.0);
        light.a = min(light.a, 1.0);
        outColor = display.isTransparent != 0 ? light : vec4(light.rgb + background * (1.0 - light.a), 1.0);
        return;
    }

    vec4 color = vec4(0.0);
    if (display.isCovered != 0) {
        color = clamp(texelFetch(picture, ivec2(pixel), 0), 0.0, 1.0);
        if (display.smoothsEdges != 0) {
            // Two diagonal neighbours find the edges, so that flat areas skip the filter.
            ivec2 last = ivec2(display.size) - 1;
            vec4 change = abs(texelFetch(picture, min(ivec2(pixel) + 1, last), 0) - color) +
                          abs(texelFetch(picture, max(ivec2(pixel) - 1, 0), 0) - color);
            if (dot(change, vec4(1.0)) > 0.04) {
                color = smoothed(color, pixel, background);
            }
        }
    }
    if (display.isTransparent != 0) {
        float alpha = max(color.a, {{largest}}(color.rgb));
        outColor = vec4({{encodeSrgb}}(color.rgb / max(alpha, 1e-6)), alpha);
    } else {
        outColor = vec4({{encodeSrgb}}(min(color.rgb + background * (1.0 - color.a), 1.0)), 1.0);
    }
}
