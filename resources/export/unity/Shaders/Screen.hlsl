// What the passes of a Celsmith screen chain share.
#include "Common.hlsl"

// ChainPass.cs sets all of these.
float4 target_size;
{{frame_slots}}
// URP's fog follows other curves than the chain knows, so URP is asked. Dense fog is never taken out whole.
#define gameFogAmount(depth, pixel, view, middle, curve, span) (depth > 0.0 ? min(urpFogAmount(depth), 0.98) : 0.0)

struct Corner {
    float4 positionCS : SV_POSITION;
    float2 pixel : TEXCOORD0;
};

Corner screenVertex(uint id : SV_VertexID) {
    Corner corner;
    corner.positionCS = GetFullScreenTriangleVertexPosition(id);
    corner.pixel = gltfUv(GetFullScreenTriangleTexCoord(id)) * target_size.xy;
    return corner;
}
