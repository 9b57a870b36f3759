{{#is_last}}
// The screen chain's last pass, which is drawn over the game's view before anything transparent.
{{>quad.txt}}

uniform sampler2D engine_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform bool reads_picture_draw;
uniform bool is_masked;
{{/is_last}}
{{^is_last}}
// A pass of the screen chain, which fills a viewport of its own.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

{{/is_last}}
uniform sampler2D picture_draw : filter_nearest, repeat_disable;
uniform sampler2D geometry_draw : filter_nearest, repeat_disable;
uniform sampler2D base_draw : filter_nearest, repeat_disable;
uniform vec4 values[{{value_count}}];
{{samplers}}
{{renderer}}
{{declarations}}
{{frame}}
{{>geometry_texel.txt}}

{{>exact_texel.txt}}

{{>buffers.txt}}

// Buffers are stored in several ways, so the functions below know each by a number and read it through these.
vec4 fetchBuffer(int source, ivec2 pixel, int level) {
{{fetches}}    return vec4(0.0);
}

ivec2 sizeOfBuffer(int source, int level) {
{{sizes}}    return ivec2(lens.zw);
}

vec4 sampleBuffer(int source, vec2 place, float level) {
{{samples}}    return fetchBuffer(source, ivec2(place * vec2(sizeOfBuffer(source, 0))), 0);
}

{{pass_declarations}}
vec4 passResult(ivec2 centre) {
{{body}}}

void fragment() {
{{#is_last}}
    ivec2 pixel = ivec2(SCREEN_UV * lens.zw);
    vec3 color = passResult(pixel).rgb;
    // What is unchanged keeps its own samples, and its alpha.
    bool isLeft = !reads_picture_draw && distance(color, colorAt(pixel)) < 1e-5;
    if (is_masked) {
        isLeft = isLeft || isLeftAlone(pixel);
    }
    if (isLeft) {
        discard;
    }
    ALBEDO = forStoring(toShown(color));
{{/is_last}}
{{^is_last}}
    ivec2 pixel = ivec2(FRAGCOORD.xy);
{{#is_exact}}
    vec4 result = passResult(ivec2(pixel.x, pixel.y >> 1));
    COLOR = packedPair((pixel.y & 1) == 0 ? result.xy : result.zw);
{{/is_exact}}
{{^is_exact}}
    COLOR = passResult(pixel);
{{/is_exact}}
{{/is_last}}
}
