// A Celsmith material. Its values are in the files under materials/.
shader_type spatial;
render_mode {{cull}}{{#is_hull}}, skip_vertex_transform{{/is_hull}}{{#ignores_shadows}}, shadows_disabled{{/ignores_shadows}}{{#blends_with_depth}}, depth_draw_always{{/blends_with_depth}};
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// It would put out the faint reflection below wherever there is no ambient light.
render_mode specular_occlusion_disabled;
#else
render_mode ambient_light_disabled;
#endif
{{>modes.txt}}
#include "../runtime/renderer.gdshaderinc"

{{declarations}}
{{#ignores_own_shadow}}
instance uniform vec3 toward_sun : instance_index(3);
{{/ignores_own_shadow}}
{{#depth_behind}}
uniform sampler2D opaque_depth : hint_depth_texture, filter_nearest, repeat_disable;
{{/depth_behind}}
{{#has_code}}
uniform int screen_code = 0;
{{/has_code}}
{{#has_buffers}}
{{>buffers.txt}}
varying float ambient_level;

{{/has_buffers}}
// The finished colour, given the sum of the lights.
vec3 resolve(vec3 light_sum{{resolve_parameters}}) {
{{resolve}}    return {{color}};
}

{{varyings}}
{{vertex}}
void fragment() {
{{surface}}
{{^is_under_chain}}
{{>alpha.txt}}
{{#is_backdrop}}
    DEPTH = 0.0; // Farthest: behind the outlines of what stands here.
{{/is_backdrop}}
{{/is_under_chain}}
{{keep}}{{#ignores_own_shadow}}    LIGHT_VERTEX += mat3(VIEW_MATRIX) * toward_sun * {{distanceOutOfModel}}({{world_position}}, toward_sun, {{head_bone_centre}}, {{model_extent}});
{{/ignores_own_shadow}}

    // A black albedo hides DIFFUSE_LIGHT, which frees it to hold the sum of the lights.
    ALBEDO = vec3(0.0);
    SPECULAR = 0.0;
    vec3 unlit = resolve(vec3(0.0){{resolve_arguments}});
    EMISSION = FOR_ENGINE(unlit);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    // A reflection too faint to see, which only the first pass has.
    SPECULAR = 0.1;
    RADIANCE = vec4(vec3(1e-4), 1.0);
#endif
{{#has_code}}
    int code = screen_code{{#is_painted}} + {{stepOfPaint}}({{id}}, {{width_steps}}, {{media_steps}}){{/is_painted}};
    ROUGHNESS = float(code) / 127.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    if (IS_GEOMETRY_DRAW) {
        EMISSION = toldSurface({{packNormal}}(mat3(INV_VIEW_MATRIX) * NORMAL), code);
    }
#endif
{{/has_code}}
{{#has_buffers}}
    is_second_draw = float(CAMERA_VISIBLE_LAYERS >> 31u);
    if (is_second_draw > 0.5) {
        ambient_level = {{lightOn}}({{base}}, {{ambient}});
        EMISSION = packedForChain({{base}}, ambient_level, {{#is_hull}}true{{/is_hull}}{{^is_hull}}false{{/is_hull}});
    }
{{/has_buffers}}
}

void light() {
{{take_kept}}    vec3 light_sum = DIFFUSE_LIGHT;
{{each_light}}{{#light}}    DIFFUSE_LIGHT = {{light}};
{{/light}}
    // Godot has no step after the last light, so each light adds the difference that it makes.
    vec3 before = resolve(light_sum{{resolve_arguments}});
    vec3 gained = resolve(DIFFUSE_LIGHT{{resolve_arguments}}){{#highlight}} + ({{highlight}}){{/highlight}} - before;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    bool has_own_pass = SPECULAR_LIGHT == vec3(0.0);
    gained = lightBetween(before, before + gained, has_own_pass);
#endif
{{#has_buffers}}
    if (is_second_draw > 0.5) {
{{#is_hull}}
        gained = vec3(0.0);
{{/is_hull}}
{{^is_hull}}
        gained = vec3({{lightOn}}({{base}}, {{irradiance}}({{normal}}, {{only_tints}} ? {{normal}} : {{to_light}}, {{light_color}}, {{sun_shadow}})), 0.0, 0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
        gained.r = gainForChain(gained.r, ambient_level, SPECULAR_LIGHT.r, has_own_pass);
#endif
{{/is_hull}}
    }
{{/has_buffers}}
    SPECULAR_LIGHT += gained;
}
