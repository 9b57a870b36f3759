// Makes one of the screen chain's buffers, which have the top of the picture in their first row.
{{declarations}}
uniform sampler2D drawn_scene;
uniform sampler2D drawn_sky;
uniform sampler2D drawn_geometry;
uniform sampler2D drawn_base;
uniform sampler2D drawn_light;
uniform float untouched_id; // 0 if there was no second draw

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 drawn = ivec2(pixel.x, int({{lens}}.w) - 1 - pixel.y);
    vec4 scene = texelFetch(drawn_scene, drawn, 0);
    vec4 geometry = untouched_id > 0.0 ? texelFetch(drawn_geometry, drawn, 0) : vec4(0.0);
#ifdef MAKES_behind
    vec3 sky = texelFetch(drawn_sky, drawn, 0).rgb;
    bool isUntouched = untouched_id > 0.0 && abs(geometry.y) == untouched_id;
    gl_FragColor = isUntouched ? vec4(scene.rgb + sky * (1.0 - scene.a), 0.0) : vec4(sky, 1.0);
#endif
{{#takes_out_fog}}
    float fog = {{gameFogAmount}}(geometry.x, pixel, lens, 0.5 * lens.zw, {{game_fog_curve}}, {{game_fog_span}});
    scene.rgb = {{withoutGameFog}}(scene.rgb, {{game_fog_color}} * scene.a, fog);
{{/takes_out_fog}}
#ifdef TELLS_LIGHT
    // A matte surface mirrors no ambient light in Celsmith, and in the app's materials it would grey the shaded bands.
    vec4 light = texelFetch(drawn_light, drawn, 0);
    if (light.r < 0.0) {
        scene.rgb = max(scene.rgb - light.gba * scene.a, 0.0);
        light = {{encodeLight}}(vec3(1.0), vec3(-light.r), 1.0, geometry.y, 1.0);
    }
#endif
#ifdef MAKES_scene
    gl_FragColor = scene;
#endif
#ifdef MAKES_geometry
    gl_FragColor = geometry;
#endif
#ifdef MAKES_base
    gl_FragColor = texelFetch(drawn_base, drawn, 0);
#endif
#ifdef MAKES_light
    gl_FragColor = light;
#endif
}
