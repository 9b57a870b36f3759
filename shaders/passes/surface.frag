#version 440
#define VARYING in
#include "view.glsl"
{{declarations}}
#include "varyings.glsl"
#include "lights.glsl"

#include "buffers.glsl"

void main() {
#include "fragment.glsl"
    vec3 light_sum = vec3(0.0);
    vec3 highlights = vec3(0.0);
    vec3 illumination = {{ambient}};
    float least_shadow = 1.0;
    float least_cast_shadow = 1.0;
#if defined(HAS_LIGHT) || defined(HAS_HIGHLIGHT) || defined(HAS_LIGHT_SLOT)
    for (int i = 0; i < lightCount; ++i) {
        vec3 to_light;
        vec3 light_color;
        float sun_shadow;
        float shadow = sampleLight(i, world_position, mesh_normal, v_curve, to_light, light_color, sun_shadow);
        illumination += irradiance({{normal}}, to_light, light_color, sun_shadow);
        if (firstShadowViews[i] >= 0) {
            float facing = step(0.0, dot(mesh_normal, to_light));
            least_shadow = min(least_shadow, shadow * facing);
            least_cast_shadow = min(least_cast_shadow, mix(1.0, shadow, facing));
        }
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
    vec3 light = vec3(lightOn({{base}}, illumination), least_shadow, 1.0) * step(0.0, v_draw.x);
    bool isOverlay = view.style.y > 0.5;
    vec3 shown = {{color}} + highlights;
#ifdef HAS_ONLY_SHADOW
    shown = {{only_shadow}}.rgb;
    alpha *= {{only_shadow}}.a * (1.0 - least_cast_shadow);
#endif
    writeBuffers(shown, {{base}}, light, isOverlay ? alpha * v_draw.y : alpha,
                 isOverlay ? 0.0 : v_draw.x, {{buffer_normal}});
}
