// Ends the geometry draw, in which our materials show their normal and their code, by packing those with the depth.
{{>quad.txt}}

uniform sampler2D engine_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform vec4 values[{{value_count}}];

{{renderer}}
{{declarations}}
{{frame}}
{{>geometry_texel.txt}}

float depthAt(ivec2 pixel) {
    return depthOf(texelFetch(engine_depth, withinPicture(pixel), 0).x);
}

float idAt(ivec2 pixel) {
    vec3 stored = texelFetch(engine_color, pixel, 0).rgb;
    return isTold(stored) ? clamp(float(bitsOf(stored).b & 4095u), hullId, gameId) : gameId;
}

{{neighbours}}
vec4 geometryAt(ivec2 pixel) {
    float depth = depthAt(pixel);
    vec3 stored = texelFetch(engine_color, pixel, 0).rgb;
    vec4 geometry = vec4(0.0);
    if (isGround(pixel, depth)) {
        geometry = vec4(groundDepth(pixel, depth), groundId, {{packNormal}}(vec3(0.0, 1.0, 0.0)), 1.0);
    } else if (isTold(stored)) {
        geometry = vec4(depth, idAt(pixel), float(bitsOf(stored).r | bitsOf(stored).g << 12u), 1.0);
        if (geometry.y == hullId) {
            geometry.y = idOfHull(pixel, depth);
        }
    } else if (depth > 0.0) {
        geometry = vec4(depth, gameId, packNormal(normalFromDepth(pixel, depth)), 1.0);
    }
    return geometry;
}

void fragment() {
    ALBEDO = forStoring(packedGeometry(geometryAt(ivec2(FRAGCOORD.xy))));
}
