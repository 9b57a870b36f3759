#version 440
#define VARYING in
#include "view.glsl"
#include "object.glsl"
#include "varyings.glsl"
{{declarations}}
#include "lights.glsl"

layout(location = 0) out vec4 outColor;

void main() {
#include "fragment.glsl"
    vec3 light_sum = vec3(0.0);
    vec3 highlights = vec3(0.0);
#if defined(HAS_LIGHT) || defined(HAS_HIGHLIGHT)
    for (int i = 0; i < lightCount; ++i) {
        vec3 to_light;
        vec3 light_color;
        float sun_shadow;
        sampleLight(i, world_position, mesh_normal, v_curve, to_light, light_color, sun_shadow);
        vec3 sum_so_far = light_sum;
{{each_light}}
#ifdef HAS_LIGHT
        light_sum = {{light}};
#endif
#ifdef HAS_HIGHLIGHT
        highlights += {{highlight}};
#endif
    }
#endif
{{resolve}}
    outColor = vec4(clamp({{color}} + highlights, 0.0, 60000.0), 1.0) * alpha;
}
