#version 440
{{>view.glsl}}
{{declarations}}
{{varyings}}
{{#light_count}}
{{>lights.glsl}}
{{/light_count}}
{{#depth_behind}}
layout(binding = {{behind_binding}}) uniform sampler2D opaqueGeometry;
{{/depth_behind}}
{{outputs}}
void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
{{surface}}
{{#is_cut}}
    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}
{{light_loop}}
{{resolve}}
{{output_writes}}}
