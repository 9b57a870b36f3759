{{declarations}}
uniform vec2 size;
void main() {
    vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
{{surface}}    gl_FragColor = vec4({{unfiltered}}, 1.0);
}
