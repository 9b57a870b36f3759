// The Celsmith background: a sky that stays fixed to the screen. A grade reaches it through the screen chain.
shader_type sky;
render_mode disable_fog;
#include "../runtime/renderer.gdshaderinc"

{{declarations}}
// The Compatibility renderer gives SCREEN_UV in pixels, so runtime/stage.gd tells it the size.
uniform vec2 picture_size = vec2(1920.0, 1080.0);

void sky() {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    vec2 place = FRAGCOORD.xy / picture_size;
#else
    vec2 place = SCREEN_UV;
#endif
{{#game_time}}
    float game_time = TIME;
{{/game_time}}
{{#sight}}
    vec3 sight = EYEDIR;
{{/sight}}
{{surface}}    COLOR = FOR_ENGINE({{unfiltered}});
}
