{{declarations}}
layout(location = 0) out vec4 result;

vec4 passResult(ivec2 centre) {
{{body}}}

void main() {
    result = passResult(ivec2(gl_FragCoord.xy));
{{#is_last}}
    result.rgb /= {{engine}}.x;
{{/is_last}}
}
