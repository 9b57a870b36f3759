{{>prelude.txt}}
{{declarations}}
{{vec4}} passResult({{ivec2}} centre) {
{{body}}}

{{main}} {
    out_color = passResult({{ivec2}}({{pixel_place}}.xy));
}
