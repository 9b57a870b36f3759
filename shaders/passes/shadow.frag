#version 440
#define VARYING in
#include "view.glsl"
#include "object.glsl"
#include "varyings.glsl"
{{declarations}}

void main() {
#include "fragment.glsl"
}
