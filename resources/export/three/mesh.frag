#include <common>
#include <fog_pars_fragment>
{{#light_count}}
#include <packing>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
{{/light_count}}
uniform mat4 projectionMatrix;
#ifdef BUFFERS
layout(location = 1) out vec4 out_base;
layout(location = 2) out vec4 out_light;
#endif
{{varyings}}
{{>uniforms.glsl}}

{{declarations}}
{{#light_count}}
{{>lights.glsl}}

{{/light_count}}
{{#depth_behind}}
uniform sampler2D opaque_depth;

float opaqueDepthAt(vec3 seen) {
    vec4 clip = projectionMatrix * vec4(seen, 1.0);
    float z = 2.0 * textureLod(opaque_depth, 0.5 * clip.xy / clip.w + 0.5, 0.0).x - 1.0;
    vec2 terms = vec2(projectionMatrix[2][2], projectionMatrix[3][2]);
    return z == 1.0 ? 1e6 : (projectionMatrix[3][3] > 0.5 ? (terms.y - z) / terms.x : terms.y / (z + terms.x));
}

{{/depth_behind}}
void main() {
#ifdef HULL
    float side = -1.0;
#else
    float side = gl_FrontFacing ? 1.0 : -1.0;
#endif
{{surface}}{{#is_cut}}    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}{{light_loop}}{{resolve}}{{^shown}}    gl_FragColor = vec4(1.0);
{{/shown}}
{{#shown}}
#ifdef BUFFERS
    gl_FragColor = {{geometry_texel}};
    out_base = {{base_texel}};
    out_light = {{light_texel}};
#else
    gl_FragColor = vec4(clamp({{shown}}, 0.0, 60000.0), {{coverage}});
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
    gl_FragColor.rgb *= gl_FragColor.a;
#endif
{{/shown}}
}
