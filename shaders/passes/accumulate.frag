#version 440

layout(binding = 8) uniform sampler2D picture;
layout(location = 0) out vec4 outColor;

void main() {
    // Averaging only what a screen can show keeps the edges of very bright things smooth.
    outColor = clamp(texelFetch(picture, ivec2(gl_FragCoord.xy), 0), 0.0, 1.0);
}
