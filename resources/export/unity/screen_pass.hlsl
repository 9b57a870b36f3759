{{declarations}}
float4 passResult(int2 centre) {
{{body}}}

