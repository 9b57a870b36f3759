{{declarations}}
vec4 passResult(ivec2 centre) {
{{body}}}
