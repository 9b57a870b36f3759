// Stands in for URP's headers, which may not be copied here: only the declarations that our shaders use.
#ifndef URP_STAND_IN
#define URP_STAND_IN

#define half4 float4
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TEXTURE2D(name) Texture2D name
#define SAMPLER(name) SamplerState name
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, lod) map.SampleLevel(state, uv, lod)
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define MAX_VISIBLE_LIGHTS 256
#if defined(_CLUSTER_LIGHT_LOOP) || defined(_FORWARD_PLUS)
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 2u
#endif
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = uint(inputData.positionWS.x); lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }

float4x4 UNITY_MATRIX_M;
float4x4 UNITY_MATRIX_V;
float4x4 UNITY_MATRIX_P;
float4x4 UNITY_PREV_MATRIX_M;
float4x4 _NonJitteredViewProjMatrix;
float4x4 _PrevViewProjMatrix;
float4 unity_FogColor;
float4 unity_MotionVectorsParams;
float4 unity_OrthoParams;
float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS];
float4 _MainLightPosition;
float4 _ProjectionParams;
float4 _ScaledScreenParams;
float4 _Time;
float4 _ZBufferParams;
SamplerState sampler_LinearClamp;

struct Light {
    float3 direction;
    float3 color;
    float distanceAttenuation;
    float shadowAttenuation;
    uint layerMask;
};

struct InputData {
    float3 positionWS;
    float2 normalizedScreenSpaceUV;
};

float3 TransformObjectToWorld(float3 v) { return v; }
float3 TransformObjectToWorldDir(float3 v) { return v; }
float3 TransformObjectToWorldNormal(float3 v) { return v; }
float3 TransformWorldToView(float3 v) { return v; }
float3 TransformWorldToViewDir(float3 v, bool normalises) { return v; }
float3 GetWorldSpaceNormalizeViewDir(float3 v) { return v; }
float4 TransformObjectToHClip(float3 v) { return v.xyzz; }
float4 TransformWorldToHClip(float3 v) { return v.xyzz; }
float4 TransformWViewToHClip(float3 v) { return v.xyzz; }
float4 TransformWorldToShadowCoord(float3 v) { return v.xyzz; }
float GetOddNegativeScale() { return 1.0; }
float2 GetNormalizedScreenSpaceUV(float4 position) { return position.xy; }
float2 GetFullScreenTriangleTexCoord(uint id) { return id; }
float4 GetFullScreenTriangleVertexPosition(uint id) { return id; }
Light GetMainLight(float4 shadowCoord, float3 position, float4 shadowMask) { return (Light)0; }
Light GetAdditionalLight(uint index, float3 position, float4 shadowMask) { return (Light)0; }
int GetAdditionalLightsCount() { return 2; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
float4 ApplyShadowClamping(float4 position) { return position; }
int GetPerObjectLightIndex(uint index) { return 0; }
uint GetMeshRenderingLayer() { return 1u; }
bool IsMatchingLightLayer(uint ofLight, uint ofMesh) { return true; }
float3 SampleSH(float3 normal) { return normal; }
float3 SafeNormalize(float3 v) { return v; }
float ComputeFogFactorZ0ToFar(float z) { return z; }
float3 MixFogColor(float3 color, float3 fogColor, float factor) { return color; }
float2 CalcNdcMotionVectorFromCsPositions(float4 now, float4 before) { return now.xy; }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 v) { return v.xyy; }
float LoadSceneDepth(uint2 pixel) { return 0.5; }
float3 LoadSceneNormals(uint2 pixel) { return 0.5; }
float LinearDepthToEyeDepth(float depth) { return depth; }
float LinearEyeDepth(float depth, float4 parameters) { return depth; }

#endif
