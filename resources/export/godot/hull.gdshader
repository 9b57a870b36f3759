// A Celsmith outline, drawn as the next pass of a material. CUSTOM0 and CUSTOM1 hold the model's hull normals;
// on a mesh without them it follows the vertex normals.
shader_type spatial;
render_mode unshaded, {{cull}}, skip_vertex_transform;
{{>modes.txt}}

{{declarations}}
{{#hull_overfill}}
varying float v_overfill;
{{/hull_overfill}}
{{#has_buffers}}
{{>buffers.txt}}
{{/has_buffers}}

{{vertex}}
void fragment() {
{{surface}}{{>alpha.txt}}    ALBEDO = {{color}};
{{#has_buffers}}
{{>to_buffers.txt}}
{{/has_buffers}}
}
