// Stands in for what Unreal puts round the code of a Custom expression: only the declarations that ours uses.
struct FMaterialPixelParameters {
    float3x3 TangentToWorld;
};

struct ViewState {
    float3 ViewRight;
    float3 ViewUp;
    float3 ViewForward;
    float3 DirectionalLightDirection;
    float4x4 ViewToClip;
};
static ViewState ResolvedView;

float4 Texture2DSample(Texture2D map, SamplerState state, float2 uv) { return map.Sample(state, uv); }
float4 Texture2DSampleLevel(Texture2D map, SamplerState state, float2 uv, float lod) { return map.SampleLevel(state, uv, lod); }
float4 SceneTextureFetchFunc(FMaterialPixelParameters parameters, int id, float2 offset) { return offset.xyxy * id; }
#define SceneTextureFetch(id, offset) SceneTextureFetchFunc(Parameters, id, offset)

{{struct}}
// What celsmith_materials.py wires in.
float3 Position, Origin, Eye, VertexColor, ToSun;
float2 FirstUv, SecondUv, ViewportUv, ViewSize;
float VertexAlpha, Side;
{{inputs}}

{{type}} expression(FMaterialPixelParameters Parameters) {
{{code}}
}

{{type}} main() : SV_Target {
    return expression((FMaterialPixelParameters)0);
}
