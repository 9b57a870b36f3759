// A Celsmith outline that takes no light, drawn as the next pass of a material.
shader_type spatial;
render_mode unshaded, {{cull}}, skip_vertex_transform;
{{>modes.txt}}
#include "../runtime/renderer.gdshaderinc"

{{declarations}}
{{#has_code}}
uniform int screen_code = 0;
{{/has_code}}
{{#has_buffers}}
{{>buffers.txt}}
{{/has_buffers}}

{{vertex}}
void fragment() {
{{surface}}{{>alpha.txt}}    ALBEDO = FOR_ENGINE({{color}});
{{#has_code}}
    ROUGHNESS = float(screen_code) / 127.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    if (IS_GEOMETRY_DRAW) {
        ALBEDO = toldSurface({{packNormal}}(mat3(INV_VIEW_MATRIX) * NORMAL), screen_code);
    }
#endif
{{/has_code}}
{{#has_buffers}}
    ALBEDO = CAMERA_VISIBLE_LAYERS >> 31u == 1u ? packedForChain(ALBEDO, 0.0, true) : ALBEDO;
{{/has_buffers}}
}
