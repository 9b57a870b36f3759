float side = 1.0;
{{variables}}
float3 hull_a = mul(to_view, mesh_normal);
float3 hull_b = hull_a;
float3 hull_c = hull_a;
{{surface}}return mul({{position}} - view_position, to_view).xzy * 100.0;
