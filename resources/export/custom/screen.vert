{{#glsl}}
#version 300 es
{{/glsl}}
// Three vertices, with no attributes, cover the target.
{{main}} {
    int corner = int({{vertex_index}});
    {{clip_position}} = {{vec4}}(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
