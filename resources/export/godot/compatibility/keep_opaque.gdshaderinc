// Ends a second draw by putting back the picture as it was before anything transparent was drawn.
{{>quad.txt}}

{{renderer}}
void fragment() {
    ALBEDO = forStoring(texelFetch(engine_color, ivec2(FRAGCOORD.xy), 0).rgb);
}
