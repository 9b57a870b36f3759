// Makes the screen chain's buffers from URP's. Celsmith's own materials then draw over them what only they know.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"

Texture2D camera_color;
Texture2D game_base;
Texture2D untouched_depth;
// The id of the game's own objects, and 1 if there is an `untouched_depth`.
float4 gather_settings;

struct Gathered {
    float4 behind : SV_Target0;
    float4 scene : SV_Target1;
#ifdef HAS_GEOMETRY
    float4 geometry : SV_Target2;
#endif
#ifdef HAS_LIGHT
    float4 base : SV_Target3;
    float4 light : SV_Target4;
#endif
};

Gathered gatherFragment(Corner corner) {
    int3 here = int3(corner.positionCS.xy, 0);
    float3 color = camera_color.Load(here).rgb;
    float depth = depthInPicture(corner.positionCS);
    float coverage = depth > 0.0 ? 1.0 : 0.0;
    float masked = gather_settings.y > 0.5 ? eyeDepth(untouched_depth.Load(here).r) : 0.0;
    float isUntouched = abs(masked - depth) < DEPTH_SLACK * depth ? 1.0 : 0.0;
    float id = (gather_settings.x + isUntouched) * coverage;

    Gathered result;
    result.behind = float4(color, 1.0 - isUntouched);
#ifdef CHAIN_ADDS_FOG
    color = withoutGameFog(color, unity_FogColor.rgb, gameFogAmount(depth, 0, 0, 0, 0, 0));
#endif
    result.scene = encodeScene(color, coverage);
#ifdef HAS_GEOMETRY
    // A shader with no DepthNormals pass leaves zeros.
    float3 normal = mirrored(LoadSceneNormals(uint2(here.xy))) + float3(0.0, 1e-4, 0.0);
    result.geometry = encodeGeometry(float3(0.0, 0.0, -depth), id, normal);
#endif
#ifdef HAS_LIGHT
    // What shows no base colour, such as an unlit material, is left as a hull is.
    float3 base = game_base.Load(here).rgb;
    bool isKnown = largest(base) > 0.0;
    float level = lightByRatio(color, base);
    result.base = encodeBase(isKnown ? base : color, coverage);
    result.light = encodeLight(float3(1.0, 1.0, 1.0), float3(level, level, level), 1.0, isKnown ? id : -1.0, coverage);
#endif
    return result;
}
