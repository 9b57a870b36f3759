// A Celsmith material. Its values are in the matching file under materials/.
shader_type spatial;
render_mode ambient_light_disabled, {{cull}}{{#ignores_shadows}}, shadows_disabled{{/ignores_shadows}}{{#blends_with_depth}}, depth_draw_always{{/blends_with_depth}};
{{>modes.txt}}

{{declarations}}
{{#ignores_own_shadow}}
// Set by celsmith_look.gd.
uniform vec3 toward_sun;
{{/ignores_own_shadow}}
{{#has_buffers}}
{{>buffers.txt}}

{{/has_buffers}}
// The finished colour, given the sum of the lights.
vec3 resolve(vec3 light_sum{{resolve_parameters}}) {
{{resolve}}    return {{color}};
}

{{varyings}}
{{#casts_no_shadow}}
void vertex() {
    VERTEX = IN_SHADOW_PASS ? vec3(0.0) : VERTEX; // Casts no shadow.
}

{{/casts_no_shadow}}
{{#is_behind_hair}}
{{>fringe_vertex.txt}}

{{/is_behind_hair}}
void fragment() {
{{surface}}{{>alpha.txt}}{{#is_backdrop}}    DEPTH = 0.0; // Farthest: behind the outlines of what stands here.
{{/is_backdrop}}{{keep}}{{#ignores_own_shadow}}    LIGHT_VERTEX += mat3(VIEW_MATRIX) * toward_sun * {{distanceOutOfModel}}({{world_position}}, toward_sun, {{head_bone_centre}}, {{model_extent}});
{{/ignores_own_shadow}}

    // A black albedo hides DIFFUSE_LIGHT, which frees it to hold the sum of the lights.
    ALBEDO = vec3(0.0);
    SPECULAR = 0.0;
    EMISSION = resolve(vec3(0.0){{resolve_arguments}});
{{#has_buffers}}
{{>to_buffers.txt}}
{{/has_buffers}}
}

void light() {
{{take_kept}}    vec3 light_sum = DIFFUSE_LIGHT;
{{#has_buffers}}
    vec3 specular_so_far = SPECULAR_LIGHT;
{{/has_buffers}}
{{each_light}}{{#light}}    DIFFUSE_LIGHT = {{light}};
{{/light}}{{#highlight}}    SPECULAR_LIGHT += {{highlight}};
{{/highlight}}
    // Godot has no step after the last light, so each light adds the difference that it makes.
    SPECULAR_LIGHT += resolve(DIFFUSE_LIGHT{{resolve_arguments}}) - resolve(light_sum{{resolve_arguments}});
{{#has_buffers}}
    if (shown_buffer >= 1.0 && shown_buffer <= 4.0) {
        vec3 gained = {{irradiance}}({{normal}}, {{to_light}}, {{light_color}}, {{sun_shadow}});
        float level = {{encodeLight}}({{base}}, gained, 1.0, {{id}}, 1.0).r;
        SPECULAR_LIGHT = specular_so_far + vec3(shown_buffer == 2.0 ? level : 0.0, 0.0, 0.0);
    }
{{/has_buffers}}
}
