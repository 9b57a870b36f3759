// What all of Celsmith's shaders share. They work in glTF's right-handed space, which is Unity's with X negated.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"

float3 mirrored(float3 v) {
    return float3(-v.x, v.y, v.z);
}

// glTF and the screen chain count rows from the top of an image, and Unity from its bottom.
float2 gltfUv(float2 uv) {
    return float2(uv.x, 1.0 - uv.y);
}

int2 textureSize(Texture2D source, int level) {
    uint width, height;
    source.GetDimensions(width, height);
    return int2(width, height);
}

float4 texelFetch(Texture2D source, int2 pixel, int level) {
    return source.Load(int3(pixel.x, textureSize(source, 0).y - 1 - pixel.y, 0));
}

float4 sampleMapLod(Texture2D source, float2 uv, float level) {
    return source.SampleLevel(sampler_LinearClamp, gltfUv(uv), level);
}

// In metres, from a value of a depth buffer; 0 where nothing was drawn.
float eyeDepth(float stored) {
    float depth = unity_OrthoParams.w > 0.5 ? LinearDepthToEyeDepth(stored) : LinearEyeDepth(stored, _ZBufferParams);
    return stored == UNITY_RAW_FAR_CLIP_VALUE ? 0.0 : depth;
}

// Of what the camera shows at the pixel being drawn.
float depthInPicture(float4 positionCS) {
    return eyeDepth(LoadSceneDepth(uint2(positionCS.xy)));
}

// Two draws of one surface agree on its depth this closely.
#define DEPTH_SLACK 0.005

// How much of the game's fog lies before that depth.
float urpFogAmount(float depth) {
    float factor = ComputeFogFactorZ0ToFar(max(depth - _ProjectionParams.y, 0.0));
    return MixFogColor(float3(0.0, 0.0, 0.0), float3(1.0, 1.0, 1.0), factor).x;
}

#include "Functions.hlsl"
