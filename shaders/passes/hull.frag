#version 440
#define VARYING in
#include "view.glsl"
{{declarations}}
#include "varyings.glsl"

#include "buffers.glsl"

void main() {
#ifdef HAS_OVERFILL
    if ({{overfill}} > 0.0) {
        discard;
    }
#endif
#include "fragment.glsl"
    writeBuffers({{color}}, {{color}}, vec3(0.0), alpha, -v_draw.x, mesh_normal);
}
