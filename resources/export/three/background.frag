{{declarations}}
uniform sampler2D picture; // top row first
void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
{{surface}}    vec4 shown = clamp(texelFetch(picture, ivec2(pixel), 0), 0.0, 1.0);
    gl_FragColor = vec4({{encodeSrgb}}(min(shown.rgb + {{color}} * (1.0 - shown.a), 1.0)), 1.0);
}
