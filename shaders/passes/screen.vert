#version 440

// One triangle that covers the target. Screen passes find their pixel from gl_FragCoord.
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
