// What the passes of a Celsmith screen chain share. They count rows from the top, and Unity's textures from the bottom.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"

// ScreenChain.cs sets this, and each `frame_` constant.
float4 target_size;

int2 textureSize(Texture2D source, int level) {
    uint width, height;
    source.GetDimensions(width, height);
    return int2(width, height);
}

float4 texelFetch(Texture2D source, int2 pixel, int level) {
    return source.Load(int3(pixel.x, textureSize(source, 0).y - 1 - pixel.y, 0));
}

float4 sampleMapLod(Texture2D source, float2 uv, float level) {
    return source.SampleLevel(sampler_LinearClamp, float2(uv.x, 1.0 - uv.y), level);
}

struct Corner {
    float4 positionCS : SV_POSITION;
    float2 pixel : TEXCOORD0;
};

Corner screenVertex(uint id : SV_VertexID) {
    float2 uv = GetFullScreenTriangleTexCoord(id);
    Corner corner;
    corner.positionCS = GetFullScreenTriangleVertexPosition(id);
    corner.pixel = float2(uv.x, 1.0 - uv.y) * target_size.xy;
    return corner;
}
