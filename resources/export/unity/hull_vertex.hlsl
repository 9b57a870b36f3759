
float3 hullViewPosition(Attributes vertex, inout Varyings input) {
    float side = 1.0;
{{variables}}    float3 normal = mirrored(vertex.normal);
    float3 tangent = mirrored(vertex.tangent.xyz);
    float3 hull_a = normalToView(unpackHullNormal(storedHullNormal(vertex.hullA), normal, tangent));
    float3 hull_b = normalToView(unpackHullNormal(storedHullNormal(vertex.hullB), normal, tangent));
    float3 hull_c = normalToView(unpackHullNormal(storedHullNormal(vertex.hullC), normal, tangent));
    float2 open_sheet = storedHullNormal(vertex.openSheet);
    float object_scale = objectScale();
{{surface}}    input.overfill = {{overfill}};
    return {{position}};
}
