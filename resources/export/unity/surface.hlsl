Shaded shade(Varyings input, float side) {
{{variables}}{{surface}}{{cut}}
    float3 light_sum = 0.0;
    float3 highlights = 0.0;
    float3 illumination = {{ambient}};
    LightList lights = gatherLights(input);
    for (int i = 0; i < lights.count; ++i) {
        float3 to_light = lightDirections[i];
        float3 light_color = lightColors[i];
        float sun_shadow = i == 0 ? crispShadow(lights.mainShadow) : 1.0;
        float3 sum_so_far = light_sum;
{{each_light}}        light_sum = {{light}};
        highlights += {{highlight}};
        illumination += irradiance({{normal}}, to_light, light_color, sun_shadow);
    }
{{resolve}}
    Shaded result;
    result.color = {{color}} + highlights;
    result.alpha = {{alpha}};
    result.base = {{base}};
    result.light = float3(lightOn({{base}}, illumination), 1.0, 1.0) * step(0.0, draw_id);
    result.normal = {{normal}};
    result.geometry = float3(-view_position.z, draw_id, packNormal({{buffer_normal}}));
    return result;
}
