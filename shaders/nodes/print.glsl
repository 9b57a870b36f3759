vec2 turned(vec2 point, float angle) {
    float turn = radians(angle);
    return point * cos(turn) + vec2(-point.y, point.x) * sin(turn);
}

// In units of the spacing. In object space the pattern is cast along the axis that the surface faces most.
vec2 printPlace(float spacing, float angle, int space, vec2 screenPoint, vec3 objectPosition, vec3 objectNormal,
                float modelRadius) {
    vec3 point = objectPixels(objectPosition, modelRadius) * vec3(1.0, -1.0, 1.0);
    vec3 facing = abs(objectNormal);
    vec2 onObject = facing.z >= max(facing.x, facing.y) ? point.xy : (facing.x >= facing.y ? point.zy : point.xz);
    return turned(space == 0 ? screenPoint : onObject, angle) / spacing;
}

// Round dots that cover the share `cover`. Past the point where they touch, they close the gaps.
float dotMark(vec2 place, float cover) {
    float radius = cover < 0.7854 ? sqrt(max(cover, 0.0) / 3.1416) : 0.7072 - 0.4473 * sqrt(max(1.0 - cover, 0.0));
    return length(fract(place) - vec2(0.5)) < radius ? 1.0 : 0.0;
}

float stripeMark(float across, float cover) {
    return abs(2.0 * fract(across) - 1.0) < cover ? 1.0 : 0.0;
}

float halftoneMark(vec2 place, float tone, float coverage) {
    return dotMark(place, clamp(1.0 - tone, 0.0, 1.0) * coverage);
}

// `pattern`: 0 dots, 1 lines, 2 grain.
float screentoneMark(vec2 place, float tone, int pattern, float sheets, float coverage) {
    float cover = floor(clamp(1.0 - tone, 0.0, 0.999) * (sheets + 1.0)) / sheets * coverage;
    float grain = cellRandom(vec3(floor(place * 3.0), 0.0)) < cover ? 1.0 : 0.0;
    return pattern == 0 ? dotMark(place, cover) : (pattern == 1 ? stripeMark(place.y, cover) : grain);
}

float hatchingMark(vec2 place, float tone, float layers, float thickness, float roughness) {
    float mark = 0.0;
    for (int layer = 0; layer < int(layers); ++layer) {
        vec2 point = turned(place, 65.0 * float(layer));
        float hand = smoothNoise(vec3(point.x * 0.17, floor(point.y) * 3.7, 9.0 * float(layer))) - 0.5;
        float weight = clamp((1.0 - tone) * layers - float(layer), 0.0, 1.0);
        float cover = weight * thickness * (1.0 + 2.0 * roughness * hand);
        mark = max(mark, stripeMark(point.y + roughness * hand * (1.0 - thickness), cover));
    }
    return mark;
}

vec3 printed(vec3 surface, vec3 ink, float mark) {
    return surface * mix(vec3(1.0), ink, mark);
}

float printMask(float mark) {
    return mark;
}
