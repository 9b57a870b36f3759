#version 440

layout(binding = 8) uniform sampler2D left;
layout(binding = 9) uniform sampler2D right;
layout(location = 0) out vec4 outColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    outColor = vec4(abs(texelFetch(left, pixel, 0).rgb - texelFetch(right, pixel, 0).rgb), 1.0);
}
