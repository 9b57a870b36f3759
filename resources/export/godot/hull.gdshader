// A Celsmith outline, drawn as the next pass of a material. CUSTOM0 and CUSTOM1 hold the model's hull normals;
// on a mesh without them it follows the vertex normals.
shader_type spatial;
render_mode unshaded, cull_front, skip_vertex_transform;{{stencil}}

{{declarations}}{{varyings}}{{buffers}}
void vertex() {
{{vertex}}
    // An outline casts no shadow.
    VERTEX = IN_SHADOW_PASS ? vec3(0.0) : {{position}};
    NORMAL = MODELVIEW_NORMAL_MATRIX * NORMAL;
}

void fragment() {
{{surface}}    ALBEDO = {{color}};{{to_buffers}}
}
