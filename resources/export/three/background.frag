{{declarations}}
uniform vec2 size;
uniform mat4 eye;
uniform float sight_height;
uniform float game_time;
void main() {
    vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
{{surface}}    gl_FragColor = vec4({{unfiltered}}, 1.0);
}
