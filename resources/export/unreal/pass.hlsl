float4 fetch{{index}}(int source, int2 pixel, int level) {
{{reads}}    return 0.0;
}

{{functions}}float4 read_{{name}}(int2 centre) {
{{body}}}

