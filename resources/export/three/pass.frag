{{declarations}}
vec4 passResult(ivec2 centre) {
{{body}}}

void main() {
    gl_FragColor = passResult(ivec2(gl_FragCoord.xy));
}
