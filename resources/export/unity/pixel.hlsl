Shaded {{function}}(Varyings input, float side) {
{{surface}}{{#is_cut}}    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}{{light_loop}}{{resolve}}
    Shaded result;
    result.normal = {{normal}};
    result.depth = -{{view_position}}.z;
{{buffer_writes}}    return result;
}
