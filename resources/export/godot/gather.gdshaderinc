// Makes the screen chain's buffers from the engine's. Ids are the codes that our materials give as their roughness.
// `engine` is the scale of its colours, and then whether it has normals, whether layers are masked, and whether it has
// highlights apart.
{{declarations}}
{{outputs}}
{{frame}}
const float untouchedId = gameId + 1.0;

vec3 lookSky(vec2 place) {
    // It is read only round the ground, where nothing drifts.
    float game_time = 0.0;
    vec3 sight = normalize(toWorldAxes(seenAt(ivec2(place * lens.zw), 1.0)));
{{sky}}
}

float depthAt(ivec2 pixel) {
    return depthOf(texelFetch(engine_depth, withinPicture(pixel), 0).x);
}

float idAt(ivec2 pixel) {
    float stored = texelFetch(engine_normals, pixel, 0).w;
    float code = round(255.0 * min(stored, 1.0 - stored));
    return code >= hullId && code < gameId ? code : gameId;
}

{{neighbours}}
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 color = texelFetch(engine_color, pixel, 0).rgb * {{engine}}.x;
    float depth = depthAt(pixel);
    float coverage = depth > 0.0 ? 1.0 : 0.0;
    float id = gameId * coverage;
    vec3 normal = vec3(0.0, 1.0, 0.0);
    out_behind = vec4(color, 1.0);

    if (engine.z > 0.5 && depth > 0.0) {
        // Edges fall a little apart in the two draws, so any depth round about will do.
        vec4 drawn = textureGather(second_depth, SCREEN_UV - 0.25 / lens.zw);
        vec4 apart = abs(vec4(depthOf(drawn.x), depthOf(drawn.y), depthOf(drawn.z), depthOf(drawn.w)) - depth);
        id = min(min(apart.x, apart.y), min(apart.z, apart.w)) > 0.005 * depth ? untouchedId : id;
        out_behind.a = id == untouchedId ? 0.0 : 1.0;
    }
{{#has_geometry}}
    if (engine.y > 0.5 && depth > 0.0) {
        normal = toWorldAxes(normalize(texelFetch(engine_normals, pixel, 0).xyz * 2.0 - 1.0));
        id = id == untouchedId ? id : idAt(pixel);
        if (id == hullId) {
            id = idOfHull(pixel, depth);
        }
    } else if (depth > 0.0) {
        normal = normalFromDepth(pixel, depth);
    }
{{/has_geometry}}
    if ({{ground_disc}}.w > 0.0) {
        vec3 sky = lookSky(SCREEN_UV);
        if (isGround(pixel, depth)) {
            depth = groundDepth(pixel, depth);
            coverage = groundCoverage(pixel, depth);
            id = depth > 0.0 ? groundId : 0.0;
            normal = vec3(0.0, 1.0, 0.0);
            out_behind = vec4(sky, 1.0);
        }
    }
{{#takes_out_fog}}
    float fog = fogAt(pixel, depth);
    color = {{withoutGameFog}}(color, {{game_fog_color}}, fog);
{{/takes_out_fog}}
    out_scene = {{encodeScene}}(color, coverage);
{{#has_buffers}}
    vec4 told = texelFetch(second_color, ivec2(SCREEN_UV * vec2(textureSize(second_color, 0))), 0);
    id = told.a < -1.5 && id > 0.75 ? -id : id;
{{/has_buffers}}
{{#has_base}}
    out_base = {{encodeBase}}(told.rgb, coverage);
{{/has_base}}
{{#has_light}}
    vec3 matte = engine.w > 0.5 ? color - texelFetch(engine_specular, pixel, 0).rgb / (1.0 - fog) : color;
    out_light = lightFrom(matte, told, id, coverage);
{{/has_light}}
{{#has_geometry}}
    out_geometry = {{encodeGeometry}}(vec3(0.0, 0.0, -depth), id, normal);
{{/has_geometry}}
}
