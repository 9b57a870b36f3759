// Makes the screen chain's buffers from the engine's. Ids are the codes that our materials give as their roughness.
// `engine` is the scale of its colours, and then whether it has normals, whether layers are masked, and whether it has
// highlights apart.
{{declarations}}
{{outputs}}
const float hullId = 1.0;
const float gameId = {{last_code}}.0 + 1.0;
const float untouchedId = {{last_code}}.0 + 2.0;
// The ground of main.tscn is drawn this many times as deep as it lies, behind all that stands on it.
const float groundPush = 2.5;

vec3 lookSky(vec2 place) {
{{sky}}
}

float depthOf(float stored) {
    float near = {{near_depth}};
    float far = {{far_depth}};
    return stored > 0.0 ? ({{lens}}.y > 0.5 ? mix(far, near, stored) : near * far / mix(near, far, stored)) : 0.0;
}

float depthAt(ivec2 pixel) {
    return depthOf(texelFetch(engine_depth, clamp(pixel, ivec2(0), ivec2(lens.zw) - 1), 0).x);
}

vec3 seenAt(ivec2 pixel, float depth) {
    return {{viewPoint}}(pixel, depth, lens, 0.5 * lens.zw);
}

vec3 toWorldAxes(vec3 seen) {
    return {{camera_right}} * seen.x + {{camera_up}} * seen.y + cross(camera_right, camera_up) * seen.z;
}

float idOf(vec4 stored) {
    float code = round(255.0 * min(stored.w, 1.0 - stored.w));
    return code >= hullId && code < gameId ? code : gameId;
}

// A hull takes the id of the surface that it lies round.
float idOfHull(ivec2 pixel, float depth) {
    float id = hullId;
    for (int i = 0; i < 4; ++i) {
        ivec2 other = clamp(pixel + ivec2(i < 2 ? 2 * i - 1 : 0, i < 2 ? 0 : 2 * i - 5), ivec2(0), ivec2(lens.zw) - 1);
        float beside = depthAt(other);
        id = beside > 0.0 && beside < depth ? max(id, idOf(texelFetch(engine_normals, other, 0))) : id;
    }
    return -id;
}

// Toward whichever neighbour is more likely on the same surface.
vec3 slopeAt(ivec2 pixel, ivec2 axis, float depth) {
    float before = depthAt(pixel - axis);
    float after = depthAt(pixel + axis);
    return abs(after - depth) < abs(before - depth) ? seenAt(pixel + axis, after) - seenAt(pixel, depth)
                                                    : seenAt(pixel, depth) - seenAt(pixel - axis, before);
}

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
        vec4 stored = texelFetch(engine_normals, pixel, 0);
        normal = toWorldAxes(normalize(stored.xyz * 2.0 - 1.0));
        id = id == untouchedId ? id : idOf(stored);
        if (id == hullId) {
            id = idOfHull(pixel, depth);
        }
    } else if (depth > 0.0) {
        normal = toWorldAxes(normalize(cross(slopeAt(pixel, ivec2(0, 1), depth), slopeAt(pixel, ivec2(1, 0), depth))));
    }
{{/has_geometry}}
    if ({{ground_disc}}.w > 0.0) {
        vec3 sky = lookSky(SCREEN_UV);
        vec3 onGround = {{eye_position}} + toWorldAxes(seenAt(pixel, depth / groundPush)) - ground_disc.xyz;
        if (depth > 0.0 && abs(onGround.y) < 1e-3 * depth) {
            coverage = {{groundAlpha}}({{ground_fading}}, onGround.xz / ground_disc.w);
            depth = length(onGround.xz) < ground_disc.w ? depth / groundPush : 0.0;
            id = depth > 0.0 ? 0.5 : 0.0;
            normal = vec3(0.0, 1.0, 0.0);
            out_behind = vec4(sky, 1.0);
        }
    }
{{#takes_out_fog}}
    float fog = {{gameFogAmount}}(depth, pixel, lens, 0.5 * lens.zw, {{game_fog_curve}}, {{game_fog_span}});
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
    float level = told.a < 0.0 ? {{lightByRatio}}(max(matte, 0.0), told.rgb) : told.a;
    // The game's metals show no base colour in the second draw, so they are left as a hull is.
    bool isMetal = told.a < 0.0 && {{largest}}(told.rgb) < 0.004;
    out_light = {{encodeLight}}(vec3(1.0), vec3(level), 1.0, isMetal ? -1.0 : id, coverage);
{{/has_light}}
{{#has_geometry}}
    out_geometry = {{encodeGeometry}}(vec3(0.0, 0.0, -depth), id, normal);
{{/has_geometry}}
}
