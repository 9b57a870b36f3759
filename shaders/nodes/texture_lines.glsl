// How much darker the base colour is here than a ring round it. Only the same surface counts, since its borders are
// for Ink Lines to draw.
float darkerThanRing(float radius, sampler2D baseBuffer, sampler2D geometryBuffer, vec4 baseTexel, vec4 geometryTexel,
                     ivec2 pixel, ivec4 bounds, vec4 lens) {
    vec3 own = asPaint(vec4(straight(baseTexel), 1.0)).rgb;
    vec3 change = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        ivec2 other = pixel + ivec2(floor(turned(vec2(radius, 0.0), 45.0 * float(i)) + vec2(0.501)));
        vec4 geometry = texelAt(geometryBuffer, other, bounds);
        if (drawIn(geometry) == drawIn(geometryTexel) &&
            abs(geometry.x - geometryTexel.x) < 6.0 * radius * pixelSize(geometryTexel.x, lens)) {
            change += asPaint(vec4(straight(texelAt(baseBuffer, other, bounds)), 1.0)).rgb - own;
        }
    }
    // Three of the eight lie across a straight edge.
    return 0.5 * (grey(change) + largest(change) * step(0.0, grey(change))) / 3.0;
}

vec4 textureLinesOver(vec4 image, float width, float threshold, vec3 color, float fromSurface, float share,
                      sampler2D baseBuffer, sampler2D geometryBuffer, vec4 baseTexel, vec4 geometryTexel, ivec2 pixel,
                      ivec4 bounds, vec4 lens) {
    float radius = width * lens.w / 1080.0;
    float cover = 0.0;
    if (geometryTexel.y > 0.75) {
        float darker = darkerThanRing(max(radius, 1.0), baseBuffer, geometryBuffer, baseTexel, geometryTexel, pixel,
                                      bounds, lens);
        cover = edge(threshold, 0.8 * threshold, darker) * min(radius, 1.0) * share;
    }
    return restyled(image, mix(color, deepened(min(straight(image), vec3(1.0)), 0.6), fromSurface), cover);
}

// They lie on the surface.
float textureLineDepth(float pixelDepth) {
    return pixelDepth;
}
