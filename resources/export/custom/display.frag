{{>prelude.txt}}
{{declarations}}
{{main}} {
    {{vec2}} place = {{pixel_place}}.xy;
{{#glsl}}
    // A window of OpenGL has its bottom row first.
    place.y = {{lens}}.w - place.y;
{{/glsl}}
{{surface}}    {{vec4}} sky = {{vec4}}({{color}}, 1.0);
    {{vec4}} shown = {{overSky}}(texelFetch({{last_buffer}}, {{ivec2}}(place), 0), sky, sky);
    out_color = {{vec4}}({{encodeSrgb}}(min(shown.rgb, 1.0)), 1.0);
}
