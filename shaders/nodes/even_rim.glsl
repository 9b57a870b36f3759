// A surface may fall away by `gap` without ending, as a ball does at its edge; and a plane by any amount. Ids are left
// out of it, since engines share them between objects.
bool liesBeyond(vec4 other, vec4 here, float gap) {
    float behind = other.x - here.x;
    return !isSolid(other) || (other.y < 0.0 ? behind > 0.0 : behind > gap && dot(normalOf(other), normalOf(here)) < 0.995);
}

float rimShare(float maxDistance, int mask, sampler2D objectsTable, vec4 geometryTexel) {
    return geometryTexel.y > 0.75 && isInScope(maxDistance, mask, objectsTable, geometryTexel) ? 1.0 : 0.0;
}

vec4 evenRim(vec4 image, float width, vec3 color, float strength, float tint, float towardLight, float gap, float share,
             sampler2D geometryBuffer, vec4 geometryTexel, ivec2 pixel, ivec4 bounds, vec4 lens, vec3 toKeyLight,
             vec3 cameraRight, vec3 cameraUp, float modelRadius) {
    float reach = width * lens.w / 1080.0;
    float amount = 0.0;
    if (share > 0.5) {
        vec2 toLight = lightOnScreen(toKeyLight, cameraRight, cameraUp);
        float ownFall = 1.2 * sqrt(2.0 * modelRadius * reach * pixelSize(geometryTexel.x, lens));
        for (int i = 0; i < 16; ++i) {
            vec2 way = vec2(cos(0.3927 * float(i)), sin(0.3927 * float(i)));
            float lit = mix(1.0, step(0.8 * length(toLight) - 0.1, dot(way, toLight)), towardLight);
            vec4 other = texelAt(geometryBuffer, pixel + ivec2(round(way * reach)), bounds);
            amount = liesBeyond(other, geometryTexel, gap * modelRadius + ownFall) ? max(amount, lit) : amount;
        }
    }
    return vec4(image.rgb + gleamOn(straight(image), color, tint, false, 1.0) * (image.a * amount * strength), image.a);
}
