// Writes a surface's depth as if it stood nearer the eye, so that eyes which show through hair stay behind their lids.
shader_type spatial;
render_mode unshaded, depth_draw_always, {{modes}};
stencil_mode read, compare_equal, 1;
{{declarations}}
{{vertex}}
void fragment() {
    ALPHA = 0.0;
}
