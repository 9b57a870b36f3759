Shaded {{function}}(Varyings input, float side) {
{{surface}}{{#is_cut}}    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}{{light_loop}}{{resolve}}
    Shaded result;
    result.scene = {{scene_texel}};
    result.geometry = {{geometry_texel}};
    result.base = {{base_texel}};
    result.light = {{light_texel}};
    result.normal = {{normal}};
    result.depth = -{{view_position}}.z;
    return result;
}
