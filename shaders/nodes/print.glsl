// In units of the spacing; then, for steady marks, log2 of that spacing in metres. `space`: 0 screen, 1 object,
// 2 steady. Off the screen, the pattern is cast along the axis that the surface faces most.
vec3 printPlace(float spacing, float angle, int space, vec2 screenPoint, vec3 objectPosition, vec3 objectNormal,
                float modelRadius, float viewHeight, vec3 meshNormal, vec3 toEye) {
    vec3 facing = abs(objectNormal);
    vec4 spot = vec4(objectPixels(objectPosition, modelRadius), 0.0);
    if (space == 2) {
        // A slanted surface squeezes its marks, so it takes larger ones.
        float squeeze = max(abs(dot(meshNormal, toEye)), 0.15) / largest(facing);
        spot = spotOnSurface(objectPosition, viewHeight / sqrt(squeeze));
    }
    vec3 point = spot.xyz * vec3(1.0, -1.0, 1.0);
    vec2 onObject = facing.z >= max(facing.x, facing.y) ? point.xy : (facing.x >= facing.y ? point.zy : point.xz);
    return vec3(turned(space == 0 ? screenPoint : onObject, angle) / spacing, spot.w + log2(spacing));
}

// Of round dots a unit apart that cover the share `cover`. Past the point where they touch, they close the gaps.
float dotRadius(float cover) {
    return cover < 0.7854 ? sqrt(max(cover, 0.0) / 3.1416) : 0.7072 - 0.4473 * sqrt(max(1.0 - cover, 0.0));
}

// Steady dots lie on lattices that are fixed in metres. Each holds the one above it and the middles of its squares, so
// as the eye nears, new dots swell between the old, which shrink to keep the tone.
float steadyDotMark(vec3 place, float cover) {
    float lattice = ceil(2.0 * place.z);
    vec2 point = place.xy * exp2(place.z - ceil(0.5 * lattice));
    point = fract(0.5 * lattice) > 0.25 ? vec2(point.x + point.y, point.x - point.y) : point;
    float young = 0.5 * progress(0.45, 1.0, lattice - 2.0 * place.z);
    float radius = dotRadius(cover);
    bool isOld = length(point - floor(point + vec2(0.5))) < radius * sqrt(1.0 - young);
    return isOld || length(fract(point) - vec2(0.5)) < radius * sqrt(young) ? 1.0 : 0.0;
}

float dotMark(vec3 place, float cover, int space) {
    float plain = length(fract(place.xy) - vec2(0.5)) < dotRadius(cover) ? 1.0 : 0.0;
    return space == 2 ? steadyDotMark(place, cover) : plain;
}

// The share of a steady pattern's cells that are split in two, which keeps their mean size.
float splitShare(float level) {
    return exp2(ceil(level) - level) - 1.0;
}

// As the eye nears, steady stripes gain a new one in each gap, one gap after another.
float steadyStripeMark(float across, float level, float cover) {
    float point = across * exp2(level - ceil(level));
    float young = 0.5 * clamp(5.0 * splitShare(level) - 4.0 * fract(0.618 * floor(point)), 0.0, 1.0);
    float fromMiddle = abs(2.0 * fract(point) - 1.0);
    return fromMiddle < cover * young || 1.0 - fromMiddle < cover * (1.0 - young) ? 1.0 : 0.0;
}

float stripeMark(float across, float level, float cover, int space) {
    float plain = abs(2.0 * fract(across) - 1.0) < cover ? 1.0 : 0.0;
    return space == 2 ? steadyStripeMark(across, level, cover) : plain;
}

float grainMark(vec3 place, float cover, int space) {
    vec3 cell = vec3(floor(place.xy * 3.0), 0.0);
    if (space == 2) {
        float octave = ceil(place.z);
        vec2 point = place.xy * (3.0 * exp2(place.z - octave));
        bool isSplit = cellRandom(vec3(floor(point), octave + 200.0)) < splitShare(place.z);
        cell = isSplit ? vec3(floor(2.0 * point), octave - 1.0) : vec3(floor(point), octave);
    }
    return cellRandom(cell) < cover ? 1.0 : 0.0;
}

float halftoneMark(vec3 place, float tone, float coverage, int space) {
    return dotMark(place, clamp(1.0 - tone, 0.0, 1.0) * coverage, space);
}

// `pattern`: 0 dots, 1 lines, 2 grain.
float screentoneMark(vec3 place, float tone, int pattern, float sheets, float coverage, int space) {
    float cover = floor(clamp(1.0 - tone, 0.0, 0.999) * (sheets + 1.0)) / sheets * coverage;
    return pattern == 0 ? dotMark(place, cover, space)
                        : (pattern == 1 ? stripeMark(place.y, place.z, cover, space) : grainMark(place, cover, space));
}

float hatchingMark(vec3 place, float tone, float layers, float thickness, float roughness, int space) {
    float mark = 0.0;
    for (int layer = 0; layer < int(layers); ++layer) {
        vec2 point = turned(place.xy, 65.0 * float(layer));
        float hand = -0.5;
        if (space == 2) {
            hand += steadyNoise(vec4(point.x * 0.17, point.y * 0.8, 0.0, place.z), 1.0, 9.0 * float(layer));
        } else {
            hand += smoothNoise(vec3(point.x * 0.17, floor(point.y) * 3.7, 9.0 * float(layer)));
        }
        float weight = clamp((1.0 - tone) * layers - float(layer), 0.0, 1.0);
        float cover = weight * thickness * (1.0 + 2.0 * roughness * hand);
        mark = max(mark, stripeMark(point.y + roughness * hand * (1.0 - thickness), place.z, cover, space));
    }
    return mark;
}

vec3 printed(vec3 surface, vec3 ink, float mark) {
    return surface * mix(vec3(1.0), ink, mark);
}

float printMask(float mark) {
    return mark;
}
