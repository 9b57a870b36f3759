// The Celsmith background: a sky that stays fixed to the screen.
shader_type sky;
render_mode disable_fog;

{{declarations}}
void sky() {
    vec2 image_uv = SCREEN_UV;
    float image_aspect = abs(dFdy(SCREEN_UV.y) / dFdx(SCREEN_UV.x));
{{surface}}    COLOR = {{color}};
}
