// The collection has each value once for each variant, side by side. `variant` is: from, to, how far.
float4 inVariant(int first, float variant) {
    return MaterialCollection0.Vectors[first + clamp(int(variant), 0, {{variant_count}} - 1)];
}

float4 blendedAt(int first) {
    float4 variant = {{look_variant}};
    return lerp(inVariant(first, variant.x), inVariant(first, variant.y), variant.z);
}

float4 nearestAt(int first) {
    float4 variant = {{look_variant}};
    return inVariant(first, variant.z < 0.5 ? variant.x : variant.y);
}

// A light's fields: colour and groups; direction toward it and kind; position and range; cone, softness, bands, flags.
int lightField(int light, int field) {
    return {{first_light}} + (4 * light + field) * {{variant_count}};
}

float3 lightAim(int light) {
    float3 ofLevel = ResolvedView.DirectionalLightDirection;
    bool follows = light == {{first_sun}} && {{look_follows_level_sun}}.x > 0.5 && dot(ofLevel, ofLevel) > 0.5;
    return normalize(follows ? ofLevel.xzy : blendedAt(lightField(light, 1)).xzy + float3(0.0, 1e-6, 0.0));
}

