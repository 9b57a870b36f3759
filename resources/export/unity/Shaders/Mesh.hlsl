// What a Celsmith material declares before its own code.
#include "Common.hlsl"

// A material's textures bring their own samplers.
#define sampleMap(map, uv) SAMPLE_TEXTURE2D(map, sampler##map, gltfUv(uv))
#define sampleMapLod(map, uv, lod) SAMPLE_TEXTURE2D_LOD(map, sampler##map, gltfUv(uv), lod)

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float2 firstUv : TEXCOORD0;
    float2 secondUv : TEXCOORD1;
    // Three hull normals and the open sheet, in two sets, since Unity takes the next one for motion vectors.
    float4 hullAB : TEXCOORD2;
    float4 hullCSheet : TEXCOORD3;
    float3 skinnedBefore : TEXCOORD4;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float4 tangent : TEXCOORD2;
    float4 uv : TEXCOORD3;
    float4 color : TEXCOORD4;
    float3 objectPosition : TEXCOORD5;
    float3 objectNormal : TEXCOORD6;
    float overfill : TEXCOORD7;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// A texel for each buffer of the screen chain.
struct Shaded {
    float4 scene;
    float4 geometry;
    float4 base;
    float4 light;
    float3 normal;
    float depth;
};

// Our importer adds a mark to these sets that no plain UV set has. Without it, the hull follows the vertex normals.
float4 hullData(float4 stored) {
    return stored.z > 0.5 * {{hull_mark}} ? stored - float4(0.0, 0.0, {{hull_mark}}, 0.0) : float4(0.0, 0.0, 0.0, 0.0);
}

float3 hullNormal(float2 stored, Attributes vertex) {
    float3 normal = unpackHullNormal(stored, mirrored(SafeNormalize(vertex.normal)), mirrored(SafeNormalize(vertex.tangent.xyz)));
    return TransformWorldToViewDir(TransformObjectToWorldNormal(mirrored(normal)), true);
}

float objectScale() {
    return pow(abs(determinant((float3x3)UNITY_MATRIX_M)), 1.0 / 3.0);
}

#include "Lights.hlsl"
