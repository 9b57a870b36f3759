#version 440
{{>chain.glsl}}

layout(location = 0) out vec4 outColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(0.0);
{{#term}}
    for (int i = -reachOfSum(); i <= reachOfSum(); ++i) {
        sum += termAt(pixel + axis * i);
    }
{{/term}}
    outColor = resultAt(pixel, sum);
}
