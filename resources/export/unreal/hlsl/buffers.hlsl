// Each texture may lie anywhere in a larger one, so a place goes through the view's own UVs.
float4 lookUpAt(int id, float2 uv, bool isFiltered) {
    return SceneTextureLookup(ClampSceneTextureUV(ViewportUVToSceneTextureUV(uv, id), id), id, isFiltered);
}

int2 sizeAt(int shrink) {
    return (int2(view_size) + shrink - 1) / shrink;
}

float4 lookUp(int id, int2 pixel, int shrink) {
    return lookUpAt(id, (float2(pixel) + 0.5) / float2(sizeAt(shrink)), false);
}

// In metres, and 0 on the sky.
float depthAt(int2 pixel) {
    float depth = lookUp(PPI_SceneDepth, pixel, 1).r;
    return depth < {{look_sky_distance}}.x ? depth / 100.0 : 0.0;
}

// In units in which white is 1.
float3 colorAt(int2 pixel) {
    return lookUp(PPI_PostProcessInput0, pixel, 1).rgb * View.OneOverPreExposure / {{look_white_level}}.x;
}

// 0 where the object with that stencil value is hidden.
float stencilAt(int2 pixel) {
    float stencil = round(lookUp(PPI_CustomStencil, pixel, 1).r);
    if (stencil > 0.0 && lookUp(PPI_CustomDepth, pixel, 1).r > 1.001 * lookUp(PPI_SceneDepth, pixel, 1).r) {
        stencil = 0.0;
    }
    return stencil;
}

// Our materials write their id as roughness. A toon one is black with no specular, and a Lit one has a faint specular.
// After our ids come the level's objects, those of them that masks list, and whatever is left alone.
float idAt(int2 pixel) {
    float specular = round(255.0 * lookUp(PPI_Specular, pixel, 1).r);
    float code = round(255.0 * lookUp(PPI_Roughness, pixel, 1).r);
    float stencil = stencilAt(pixel);
    float id = code > {{hull_code}}.0 ? {{surface_code}}.0 - code : code - {{hull_code}}.0;
    bool isMarked = specular == {{lit_specular}}.0 || (specular == 0.0 && {{largest}}(lookUp(PPI_BaseColor, pixel, 1).rgb) == 0.0);
    if (!isMarked || id == 0.0 || abs(id) > {{id_count}}.0) {
        id = {{id_count}}.0 + (stencil == {{look_stencils}}.y ? 2.0 : 1.0);
    }
    return stencil == {{look_stencils}}.x ? {{id_count}}.0 + 3.0 : id;
}

float4 read_geometry_buffer(int2 pixel) {
    float depth = depthAt(pixel);
    float3 normal = lookUp(PPI_WorldNormal, pixel, 1).xzy + float3(0.0, 0.0, 1e-6);
    return {{encodeGeometry}}(float3(0.0, 0.0, -depth), depth > 0.0 ? idAt(pixel) : 0.0, normal);
}

float4 read_scene_buffer(int2 pixel) {
    float depth = depthAt(pixel);
    float3 color = colorAt(pixel);
{{host_variables}}{{#takes_out_fog}}    float fog = {{gameFogAmount}}(depth, pixel, {{lens}}, {{image_middle}}, {{game_fog_curve}}, {{game_fog_span}});
    color = {{withoutGameFog}}(color, {{game_fog_color}}, fog);
{{/takes_out_fog}}
    return {{encodeScene}}(color, depth > 0.0 ? 1.0 : 0.0);
}

float4 read_behind_buffer(int2 pixel) {
    return float4(colorAt(pixel), stencilAt(pixel) == {{look_stencils}}.x ? 0.0 : 1.0);
}

// A toon material is all emission, with a black base colour.
float4 read_base_buffer(int2 pixel) {
    float4 scene = read_scene_buffer(pixel);
    float3 base = lookUp(PPI_BaseColor, pixel, 1).rgb;
    return {{encodeBase}}({{largest}}(base) > 0.0 ? base : scene.rgb, scene.a);
}

float4 read_light_buffer(int2 pixel) {
    float4 base = read_base_buffer(pixel);
    float level = {{lightByRatio}}(read_scene_buffer(pixel).rgb, base.rgb);
    return {{encodeLight}}(base.rgb, float3(level, level, level), 1.0, idAt(pixel), base.a);
}

