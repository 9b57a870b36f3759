// What Celsmith's materials share. They shade in glTF's right-handed space, which is Unity's with X negated.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"

// glTF counts V from the top of an image, and Unity from its bottom.
float2 gltfUv(float2 uv) {
    return float2(uv.x, 1.0 - uv.y);
}

#define sampleMap(map, uv) SAMPLE_TEXTURE2D(map, sampler##map, gltfUv(uv))
#define sampleMapLod(map, uv, lod) SAMPLE_TEXTURE2D_LOD(map, sampler##map, gltfUv(uv), lod)

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float2 firstUv : TEXCOORD0;
    float2 secondUv : TEXCOORD1;
    float2 hullA : TEXCOORD2;
    float2 hullB : TEXCOORD3;
    float2 hullC : TEXCOORD4;
    float2 openSheet : TEXCOORD5;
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
};

float3 mirrored(float3 v) {
    return float3(-v.x, v.y, v.z);
}

// A mesh without hull normals gives zeros, and then the hull follows its vertex normals.
float2 storedHullNormal(float2 uv) {
    return any(uv) ? gltfUv(uv) : uv;
}

float3 normalToView(float3 normal) {
    return TransformWorldToViewDir(TransformObjectToWorldNormal(mirrored(normal)), true);
}

float objectScale() {
    return pow(abs(determinant((float3x3)UNITY_MATRIX_M)), 1.0 / 3.0);
}

#define MOST_LIGHTS 16

// The first is the main light. These are not in LightList, since FXC cannot write to a struct's array at a varying index.
static float3 lightDirections[MOST_LIGHTS];
static float3 lightColors[MOST_LIGHTS];

struct LightList {
    int count;
    float mainShadow;
};

void keepLamp(inout LightList lights, Light lamp) {
    if (lights.count < MOST_LIGHTS) {
        lightDirections[lights.count] = mirrored(lamp.direction);
        lightColors[lights.count] = lamp.color * lamp.distanceAttenuation;
#ifdef TAKES_SHADOWS
        lightColors[lights.count] *= step(0.5, lamp.shadowAttenuation);
#endif
        lights.count += 1;
    }
}

LightList gatherLights(Varyings input) {
    Light sun = GetMainLight(TransformWorldToShadowCoord(input.position), input.position, half4(1, 1, 1, 1));
    LightList lights = (LightList)0;
    lights.count = 1;
    lightDirections[0] = mirrored(sun.direction);
    lightColors[0] = sun.color;
    lights.mainShadow = 1.0;
#ifdef TAKES_SHADOWS
    lights.mainShadow = sun.shadowAttenuation;
#endif

#if defined(_ADDITIONAL_LIGHTS) || USE_CLUSTER_LIGHT_LOOP
    // URP's loop reads a variable of this name.
    InputData inputData = (InputData)0;
    inputData.positionWS = input.position;
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
#if USE_CLUSTER_LIGHT_LOOP
    [loop] for (uint i = 0; i < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); ++i) {
        keepLamp(lights, GetAdditionalLight(i, input.position, half4(1, 1, 1, 1)));
    }
#endif
    uint lampCount = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(lampCount)
        keepLamp(lights, GetAdditionalLight(lightIndex, input.position, half4(1, 1, 1, 1)));
    LIGHT_LOOP_END
#endif
    return lights;
}
