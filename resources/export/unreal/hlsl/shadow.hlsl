// The capture holds depths along one direction, so a sun that has turned from it casts no shadow.
bool isCaptured(float3 toLight) {
    return dot(cross({{look_shadow_right}}.xyz, {{look_shadow_up}}.xyz), toLight.xzy) < -0.9999;
}

// The share of the four nearest texels that are lit. The point is first lifted clear of its own surface.
float capturedShadow(Texture2D depths, SamplerState depthsSampler, float3 position, float3 normal, float3 toLight) {
    float size = {{shadow_size}}.0;
    float texel = {{look_shadow_origin}}.w / size;
    float3 offset = (100.0 * position + (2.5 * normal + toLight) * texel).xzy - {{look_shadow_origin}}.xyz;
    float2 place = float2(dot(offset, {{look_shadow_right}}.xyz), -dot(offset, {{look_shadow_up}}.xyz)) / texel + 0.5 * (size - 1.0);
    float depth = -dot(offset, toLight.xzy);
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) {
        float2 corner = floor(place) + float2(i & 1, i >> 1);
        float2 weight = 1.0 - abs(place - corner);
        bool isOutside = min(corner.x, corner.y) < 0.0 || max(corner.x, corner.y) >= size;
        float nearest = Texture2DSampleLevel(depths, depthsSampler, (corner + 0.5) / size, 0.0).r;
        lit += isOutside || depth <= nearest ? weight.x * weight.y : 0.0;
    }
    return lit;
}

