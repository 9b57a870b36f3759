#version 440
#define VARYING in
#include "view.glsl"
{{declarations}}
#include "varyings.glsl"

void main() {
#include "fragment.glsl"
}
