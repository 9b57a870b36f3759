// The Celsmith background: a sky that stays fixed to the screen.
shader_type sky;
render_mode disable_fog;

{{declarations}}
void sky() {
{{surface}}    COLOR = {{color}};
}
