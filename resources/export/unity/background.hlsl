float4 backgroundFragment(float4 positionCS : SV_POSITION) : SV_Target {
    float2 image_uv = gltfUv(GetNormalizedScreenSpaceUV(positionCS));
    float image_aspect = _ScaledScreenParams.x / _ScaledScreenParams.y;
{{surface}}    return float4({{color}}, 1.0);
}
