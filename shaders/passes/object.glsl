// Matches ObjectUniforms in render/uniforms.h.
layout(std140, binding = 1) uniform Object {
    mat4 toWorld;
    mat4 normalToWorld;
    vec4 info; // x: id, or 0 to leave the geometry buffer alone; y: mean scale; z: opacity through hair
} object;
