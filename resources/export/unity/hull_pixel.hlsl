
Shaded shadeHull(Varyings input) {
    float side = -1.0;
{{variables}}{{surface}}{{cut}}
    Shaded result;
    result.color = {{color}};
    result.alpha = 1.0;
    result.base = result.color;
    result.light = 0.0;
    result.normal = mesh_normal;
    result.geometry = float3(-view_position.z, -draw_id, packNormal(mesh_normal));
    return result;
}
