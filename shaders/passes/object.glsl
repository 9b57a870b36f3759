// Matches ObjectUniforms in render/uniforms.h.
layout(std140, binding = 1) uniform Object {
    mat4 toWorld;
    mat4 normalToWorld;
    vec4 info; // x: id; y: mean scale
} object;
