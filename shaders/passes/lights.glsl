// The shape of the rig is part of the shader, so that small loops unroll and unused kinds of light cost nothing.
// A muted light keeps its place, and gives no light.
const int lightCount = {{rig_size}};
const int lightSlots = max(lightCount, 2);
const int lightKinds[lightSlots] = int[]({{light_kinds}}); // 0 sun, 1 point, 2 spot
const bool mayCast[lightSlots] = bool[]({{may_cast}});
const bool isSoft[lightSlots] = bool[]({{is_soft}});
const bool takesOwnShadow = {{#ignores_own_shadow}}false{{/ignores_own_shadow}}{{^ignores_own_shadow}}true{{/ignores_own_shadow}};
// The views of the lights come first, and then the details: parts of those, drawn again larger.
const int firstShadowDetail = {{shadow_view_count}};
const int shadowDetailSlots = {{most_shadow_details}};
const int shadowViewSlots = firstShadowDetail + shadowDetailSlots;

// Matches ShadowPass::writeLights. Not every backend takes arrays of structs.
layout(std140, binding = 3) uniform Lights {
    float atlasTexel; // in UV
    float shadowDetailCount;
    vec4 color[lightSlots];
    vec4 position[lightSlots];
    vec4 direction[lightSlots]; // toward the light
    vec4 shape[lightSlots];
    vec4 shadow[lightSlots];
    mat4 toShadow[shadowViewSlots];
    vec4 shadowTile[shadowViewSlots];
    vec4 detailArea[shadowDetailSlots]; // in the tile of its view
    vec4 detailView[shadowDetailSlots];
} lights;

float rangeOf(int light) { return lights.shape[light].x; }
float coneCosineOf(int light) { return lights.shape[light].y; }
float coneSoftnessOf(int light) { return lights.shape[light].z; }
float bandsOf(int light) { return lights.shape[light].w; }
bool onlyTints(int light) { return lights.position[light].w > 0.5; }
bool shinesOn(int light, int group) { return (int(lights.color[light].w) & group) != 0; }
// -1 without a shadow.
int firstShadowViewOf(int light) { return int(lights.shadow[light].x); }
// In metres; for a lamp, at a distance of one metre.
float shadowTexelOf(int light) { return lights.shadow[light].y; }
float shadowSoftnessOf(int light) { return lights.shadow[light].z; }
int viewOfDetail(int detail) { return int(lights.detailView[detail].x); }
float texelOfDetail(int detail) { return lights.detailView[detail].y; }
float roundingOfDetail(int detail) { return lights.detailView[detail].z; }

struct IncomingLight {
    vec3 toLight;
    vec3 color;
    float shadow;
    float sunShadow;
    bool castsShadow;
};

layout(binding = 4) uniform sampler2DShadow shadowAtlas;

// A cubic B-spline over 4×4 texels in four reads. Its half-way contour is smooth however far it is magnified.
float filteredShadow(vec3 place) {
    // The four nearest texels carry over two thirds of the weight, so where they agree the rest cannot matter.
    float nearest = textureLod(shadowAtlas, place, 0.0);
    if (nearest == 0.0 || nearest == 1.0) {
        return nearest;
    }
    vec2 texel = place.xy / lights.atlasTexel - 0.5;
    vec2 f = fract(texel);
    vec2 w0 = (1.0 - f) * (1.0 - f) * (1.0 - f) / 6.0;
    vec2 w1 = (4.0 + f * f * (3.0 * f - 6.0)) / 6.0;
    vec2 w3 = f * f * f / 6.0;
    vec2 lowWeight = w0 + w1;
    vec2 low = (texel - f - 0.5 + w1 / lowWeight) * lights.atlasTexel;
    vec2 high = (texel - f + 1.5 + w3 / (1.0 - lowWeight)) * lights.atlasTexel;
    return mix(mix(textureLod(shadowAtlas, vec3(high, place.z), 0.0),
                   textureLod(shadowAtlas, vec3(low.x, high.y, place.z), 0.0), lowWeight.x),
               mix(textureLod(shadowAtlas, vec3(high.x, low.y, place.z), 0.0),
                   textureLod(shadowAtlas, vec3(low, place.z), 0.0), lowWeight.x), lowWeight.y);
}

// Lifts the point clear of its own surface: by the filter's reach; near the terminator, up to the smooth surface
// that the facets stand for; and past it, out to the silhouette. So a rounded form never shadows itself, and its
// terminator stays where the bands put it.
vec3 clearOfSurface(vec3 position, vec3 normal, vec2 curve, vec3 toLight, float texel) {
    float facing = dot(normal, toLight);
    float sine = sqrt(max(1.0 - facing * facing, 0.0));
    float bulge = 1.3 * curve.x * (1.0 - smoothstep(0.2, 0.6, facing));
    float behind = facing < 0.0 ? 1.1 * curve.y * (1.0 / max(sine, 0.7) - 1.0) : 0.0;
    return position + normal * (2.5 * texel * sine + bulge + behind) + toLight * texel;
}

int cubeFace(vec3 fromLight) {
    vec3 size = abs(fromLight);
    int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    return 2 * axis + (fromLight[axis] < 0.0 ? 1 : 0);
}

// The first detail that holds a point of that view, or -1.
int shadowDetailAt(int view, vec3 position) {
    vec4 projected = lights.toShadow[view] * vec4(position, 1.0);
    vec2 place = projected.xy / projected.w;
    for (int detail = 0; detail < int(lights.shadowDetailCount); ++detail) {
        vec4 area = lights.detailArea[detail];
        if (viewOfDetail(detail) == view && all(greaterThan(place, area.xy)) && all(lessThan(place, area.zw))) {
            return detail;
        }
    }
    return -1;
}

bool hasShadow(int light) {
    return mayCast[light] && firstShadowViewOf(light) >= 0;
}

float hardShadow(int light, vec3 position, vec3 normal, vec2 curve, vec3 toLight) {
    vec3 lamp = lights.position[light].xyz;
    float reach = lightKinds[light] == 0 ? 1.0 : distance(position, lamp);
    vec3 lifted = clearOfSurface(position, normal, curve, toLight, shadowTexelOf(light) * reach);
    int index = firstShadowViewOf(light) + (lightKinds[light] == 1 ? cubeFace(lifted - lamp) : 0);
    if (lights.shadowDetailCount > 0.0) {
        // What is left of the lift depends on the detail, and fits in its margin.
        vec3 barelyLifted = clearOfSurface(position, normal, curve, toLight, 0.0);
        int view = firstShadowViewOf(light) + (lightKinds[light] == 1 ? cubeFace(barelyLifted - lamp) : 0);
        int detail = shadowDetailAt(view, barelyLifted);
        if (detail >= 0) {
            lifted = clearOfSurface(position, normal, curve, toLight, texelOfDetail(detail) * reach) +
                     toLight * roundingOfDetail(detail);
            index = firstShadowDetail + detail;
        }
    }
    vec4 projected = lights.toShadow[index] * vec4(lifted, 1.0);
    vec3 place = projected.xyz / projected.w;
    vec4 tile = lights.shadowTile[index];
    if (projected.w <= 0.0 || any(lessThan(place.xy, tile.xy)) || any(greaterThan(place.xy, tile.zw))) {
        return 1.0;
    }
    return {{crispShadow}}(filteredShadow(vec3(place.xy, min(place.z, 0.99999))));
}

// A tap of a disc that faces the light, laid on the surface. Each pixel and each sample turns its taps otherwise.
vec3 penumbraTap(int tap, int taps, vec3 normal, vec3 toLight) {
    const float goldenAngle = 2.3999632;
    vec3 across = normalize(cross(toLight, abs(toLight.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float noise = fract(52.982919 * fract(dot(gl_FragCoord.xy + view.tileOrigin, vec2(0.06711056, 0.00583715))));
    float radius = 0.5 * sqrt((float(tap) + fract(noise + 7.0 * view.samplePhase)) / float(taps));
    float angle = 6.2831853 * (noise + view.samplePhase) + goldenAngle * float(tap);
    vec3 offset = (across * cos(angle) + cross(toLight, across) * sin(angle)) * radius;
    return offset - toLight * (dot(offset, normal) / max(dot(normal, toLight), 0.15));
}

float castShadow(int light, vec3 position, vec3 normal, vec2 curve, vec3 toLight) {
    if (!isSoft[light]) {
        return hardShadow(light, position, normal, curve, toLight);
    }
    const int taps = 12;
    float sum = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        vec3 point = position + penumbraTap(tap, taps, normal, toLight) * shadowSoftnessOf(light);
        sum += hardShadow(light, point, normal, curve, toLight);
    }
    return sum / float(taps);
}

// A lamp's shadow dims its light. A sun's is given apart, so that it can show the shade colour instead of black.
IncomingLight sampleLight(int light, vec3 position, vec3 normal, vec2 curve, int group, vec3 headCentre, vec3 extent) {
    int kind = lightKinds[light];
    vec3 toLight = lights.direction[light].xyz;
    vec3 color = shinesOn(light, group) ? lights.color[light].rgb : vec3(0.0);
    float reach = 1e30;
    if (kind > 0) {
        vec3 toLamp = lights.position[light].xyz - position;
        reach = max(length(toLamp), 1e-12);
        float cosine = dot(toLamp / reach, toLight);
        toLight = toLamp / reach;
        float cone = kind == 2 ? {{spotCone}}(cosine, coneCosineOf(light), coneSoftnessOf(light)) : 1.0;
        color *= {{bandedPool}}({{lampFalloff}}(reach, rangeOf(light)) * cone, bandsOf(light));
    }
    bool casts = hasShadow(light) && shinesOn(light, group);
    float shadow = 1.0;
    if (casts) {
        if (!takesOwnShadow) {
            position += toLight * min({{distanceOutOfModel}}(position, toLight, headCentre, extent), 0.9 * reach);
            normal = toLight;
            curve = vec2(0.0);
        }
        shadow = castShadow(light, position, normal, curve, toLight);
    }
    return IncomingLight(toLight, kind > 0 ? color * shadow : color, shadow, kind > 0 ? 1.0 : shadow, casts);
}
