float side = Side;
{{variables}}
{{surface}}
// The level's sun, if it has one. With none, the engine points straight up.
float3 to_light = normalize(any(ToSun.xy) ? ToSun.xzy : key_direction);
float3 light_color = key_color;
float sun_shadow = 1.0;
float3 sum_so_far = 0.0;
{{each_light}}float3 light_sum = {{light}};
float3 highlights = {{highlight}};
{{resolve}}return float4(max({{result}}, 0.0), {{alpha}});
