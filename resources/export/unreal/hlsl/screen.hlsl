// The code of a Custom expression in a post-process material: one pass of the screen chain.
struct Chain {
float2 view_size;
float3 eye;
{{members}}
{{>collection.hlsl}}
{{>exact.hlsl}}
{{buffers}}{{tables}}int2 textureSize(int source, int level) {
{{sizes}}    return sizeAt(1);
}

float4 texelFetch(int source, int2 pixel, int level) {
{{fetches}}    return 0.0;
}

float4 sampleMapLod(int source, float2 uv, float level) {
{{samples}}    return texelFetch(source, int2(uv * float2(textureSize(source, 0))), 0);
}

{{functions}}float4 passResult(int2 centre) {
{{body}}}
};

Chain chain;
chain.view_size = ViewSize;
chain.eye = Eye;
{{values}}float4 result = chain.passResult(int2(FirstUv * float2(chain.sizeAt({{shrink}}))));
{{#pair}}
result = chain.packPair(result.{{pair}});
{{/pair}}
{{#is_last}}
result.rgb *= {{look_white_level}}.x * View.PreExposure;
{{/is_last}}
return result;
