#include <common>
{{#light_count}}
#include <packing>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
{{/light_count}}
{{varyings}}
{{>uniforms.glsl}}

{{declarations}}
{{#light_count}}
{{>lights.glsl}}

{{/light_count}}
void main() {
#ifdef HULL
    float side = -1.0;
#else
    float side = gl_FrontFacing ? 1.0 : -1.0;
#endif
{{surface}}{{#is_cut}}    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}{{light_loop}}{{resolve}}{{output_writes}}    #include <colorspace_fragment>
}
