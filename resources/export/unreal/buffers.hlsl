// Older engines lack this.
#ifndef SceneTextureFetch
#define fetchUv(id, shift) ClampSceneTextureUV(GetDefaultSceneTextureUV(Parameters, id) + (shift) * GetSceneTextureBufferSize(id).zw, id)
#define SceneTextureFetch(id, shift) SceneTextureLookup(fetchUv(id, shift), id, false)
#endif

float4 read_scene_buffer(int2 pixel) {
    float3 color = SceneTextureFetch(14, float2(pixel - here)).rgb;
#if POST_PROCESS_MATERIAL_BEFORE_TONEMAP
    // The engine multiplies the result by the pre-exposure, and a fetch does not divide it out.
    color *= View.OneOverPreExposure;
#endif
    return float4(color, 1.0);
}

// Only what draws custom depth, and is not hidden, belongs to the look. Hulls do not draw it.
float4 read_geometry_buffer(int2 pixel) {
    float2 offset = float2(pixel - here);
    float depth = SceneTextureFetch(1, offset).r;
    float id = round(SceneTextureFetch(25, offset).r);
    bool isOurs = id > 0.5 && SceneTextureFetch(13, offset).r < depth * 1.001;
    float3 normal = SceneTextureFetch(8, offset).xzy + float3(0.0, 0.0, 1e-6);
    return float4(depth / 100.0, id, {{packNormal}}(normal), 1.0) * (isOurs ? 1.0 : 0.0);
}

// A toon material is all emission, with a black base colour.
float4 read_base_buffer(int2 pixel) {
    float3 base = SceneTextureFetch(5, float2(pixel - here)).rgb;
    return {{largest}}(base) > 0.0 ? float4(base, 1.0) : read_scene_buffer(pixel);
}

// The engine keeps no light buffer, so it is the ratio of the picture to the base colour.
float4 read_light_buffer(int2 pixel) {
    float level = {{grey}}(read_scene_buffer(pixel).rgb) / max({{grey}}(read_base_buffer(pixel).rgb), 0.01);
    float share = read_geometry_buffer(pixel).w;
    return float4(level * share, share, share, 1.0);
}

