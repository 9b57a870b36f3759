// A Celsmith material. Its values are in the matching file under materials/.
shader_type spatial;
render_mode ambient_light_disabled, {{modes}};{{stencil}}

{{declarations}}{{buffers}}
// The finished colour, given the sum of the lights.
vec3 resolve(vec3 light_sum{{resolve_parameters}}) {
{{resolve}}}

{{varyings}}{{vertex}}
void fragment() {
{{surface}}
    // A black albedo hides DIFFUSE_LIGHT, which frees it to hold the sum of the lights.
    ALBEDO = vec3(0.0);
    SPECULAR = 0.0;
    EMISSION = resolve(vec3(0.0){{resolve_arguments}});{{to_buffers}}
}

void light() {
    vec3 to_light = mat3(INV_VIEW_MATRIX) * LIGHT;
    vec3 light_color = LIGHT_COLOR / PI * (LIGHT_IS_DIRECTIONAL ? 1.0 : ATTENUATION);
    float sun_shadow = LIGHT_IS_DIRECTIONAL ? crispShadow(ATTENUATION) : 1.0;
    vec3 sum_so_far = DIFFUSE_LIGHT;{{light_before}}
{{each_light}}
    // Godot has no step after the last light, so each light adds the difference that it makes.
    SPECULAR_LIGHT += resolve(DIFFUSE_LIGHT{{resolve_arguments}}) - resolve(sum_so_far{{resolve_arguments}});{{light_to_buffers}}
}
