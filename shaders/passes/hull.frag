#version 440
#define VARYING in
#include "view.glsl"
#include "object.glsl"
#include "varyings.glsl"
{{declarations}}

layout(location = 0) out vec4 outColor;

void main() {
#include "fragment.glsl"
    outColor = vec4({{color}}, 1.0);
}
