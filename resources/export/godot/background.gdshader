// The Celsmith background: a sky that stays fixed to the screen. A grade reaches it through the screen chain.
shader_type sky;
render_mode disable_fog;
#include "../runtime/renderer.gdshaderinc"

{{declarations}}
void sky() {
{{surface}}    COLOR = FOR_ENGINE({{unfiltered}});
}
