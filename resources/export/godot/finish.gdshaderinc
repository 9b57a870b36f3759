// Lays the chain's picture over whatever shows behind the look's own surfaces.
vec4 passResult(ivec2 pixel) {
    vec4 before = texelFetch(scene_buffer, pixel, 0);
    vec4 after = clamp(texelFetch(picture, pixel, 0), 0.0, 1.0);
    vec3 behind = max(imageLoad(result, pixel).rgb - before.rgb, 0.0) / max(1.0 - before.a, 0.01);
    return vec4(after.rgb + behind * (1.0 - after.a), 1.0);
}
