// Turns the pictures of the buffer cameras into one of the screen chain's buffers.
{{declarations}}
vec4 geometryAt(ivec2 pixel) {
    vec4 depth = texelFetch(depth_picture, pixel, 0);
    ivec3 normal = ivec3(round(texelFetch(normal_picture, pixel, 0).rgb));
    int code = (normal.z >> 2) + (int(round(depth.z)) << 9);
    float id = code == 1 ? 0.5 : float(code >> 1) * ((code & 1) == 1 ? -1.0 : 1.0);
    float bits = float(normal.x + (normal.y << 11) + ((normal.z & 3) << 22));
    return depth.x > 0.0 ? vec4(depth.x * (1.0 + (depth.y - 1.0) / 512.0), id, bits, 1.0) : vec4(0.0);
}

vec4 passResult(ivec2 pixel) {
    // Where one of the game's own objects stands in front, the chain sees nothing.
    float near = {{near_depth}};
    float far = {{far_depth}};
    float stored = texelFetch(main_depth, pixel, 0).x;
    float nearest = {{lens}}.y > 0.5 ? mix(far, near, stored) : near * far / mix(near, far, stored);
    vec4 geometry = geometryAt(pixel);
    if (stored > 0.0 && (geometry.x == 0.0 || nearest < 0.99 * geometry.x - 1.2 * {{fringe_depth}})) {
        return vec4(0.0);
    }
    return {{#is_geometry}}geometry{{/is_geometry}}{{^is_geometry}}texelFetch(own_picture, pixel, 0){{/is_geometry}};
}
