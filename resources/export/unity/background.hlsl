float4 backgroundFragment(float4 positionCS : SV_POSITION) : SV_Target {
{{surface}}    return float4({{unfiltered}}, 1.0);
}
