// Writes a surface's depth as if it stood nearer the eye, so that eyes which show through hair stay behind their lids.
shader_type spatial;
render_mode unshaded, depth_draw_always, {{cull}};
{{>modes.txt}}
#include "../runtime/renderer.gdshaderinc"

{{declarations}}
{{vertex}}
void fragment() {
{{surface}}{{>alpha.txt}}    ALPHA = 0.0;
}
