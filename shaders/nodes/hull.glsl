// Hull normals are stored octahedrally in tangent space, so they follow skinning. Zero is the vertex's own normal.
vec3 unpackHullNormal(vec2 stored, vec3 normal, vec3 tangent) {
    vec3 local = unfoldedNormal(stored);
    return tangent * local.x + cross(normal, tangent) * local.y + normal * local.z;
}

// The direction from the eye to a point in view space, scaled to a depth of 1.
vec3 lineOfSight(vec3 viewPosition, bool orthographic) {
    return orthographic || viewPosition.z > -1e-9 ? vec3(0.0, 0.0, -1.0) : viewPosition / -viewPosition.z;
}

// Which way `normal` points on the screen.
vec2 screenDirection(vec3 normal, vec3 ray) {
    vec3 across = normal - ray * (dot(normal, ray) / dot(ray, ray));
    return across.xy / max(length(across.xy), 0.2 * length(normal) + 1e-9);
}

// Where two faces meet in a silhouette, the outward direction of that edge on the screen; otherwise zero.
vec2 silhouetteDirection(vec3 a, vec3 b, vec3 ray) {
    float awayA = dot(a, ray);
    float awayB = dot(b, ray);
    vec2 outward = (a * abs(awayB) + b * abs(awayA)).xy;
    return (awayA < -1e-3) == (awayB < -1e-3) ? vec2(0.0) : outward / max(length(outward), 1e-9);
}

// A line round something small is kept to a share of that thing's girth. Matches `girthCodeOf`.
float hullMetres(float width, int unit, float widthScale, float thinSmall, float viewHeight, vec2 openSheet,
                 float objectScale) {
    float metres = width * clamp(widthScale, 0.0, 4.0) * (unit == 0 ? viewHeight / 1080.0 : 1.0);
    float code = floor(openSheet.x / 4.0 + 0.1);
    float widest = code > 0.0 ? 0.2 * exp2(0.5 * code - 24.0) * objectScale : metres;
    return mix(metres, min(metres, widest), thinSmall);
}

// Moves a vertex out on the screen. At a hard corner it goes to the mitre of the two silhouette edges that meet
// there, which keeps the width even. `viewHeight` is the height of the image at the vertex, in metres.
vec3 hullPosition(float width, int unit, float widthScale, float thinSmall, float depthPush, vec3 viewPosition,
                  bool isParallel, float viewHeight, vec3 hullA, vec3 hullB, vec3 hullC, vec2 openSheet,
                  float objectScale) {
    vec3 viewRay = lineOfSight(viewPosition, isParallel);
    vec2 ab = silhouetteDirection(hullA, hullB, viewRay);
    vec2 bc = silhouetteDirection(hullB, hullC, viewRay);
    vec2 ca = silhouetteDirection(hullC, hullA, viewRay);
    vec2 sum = ab + bc + ca;
    float squared = dot(sum, sum);
    vec2 outward = squared > 0.01 ? sum * min(2.0 / squared, 1.6 / sqrt(squared))
                                  : screenDirection(hullA + hullB + hullC, viewRay);
    float metres = hullMetres(width, unit, widthScale, thinSmall, viewHeight, openSheet, objectScale);
    vec3 moved = viewPosition + vec3(outward * metres, 0.0);
    // Stepping back along the line of sight keeps the hull behind its own surface, without moving it on the screen.
    return moved + lineOfSight(moved, isParallel) * (2.0 * metres + 2e-4 * viewHeight + depthPush);
}

// No front face hides the hull of an open sheet that is seen from behind. This is above 0 where that hull is further
// from a silhouette than a line is wide: on a curve of radius r, a face at the angle a from it lies r·a²/2 inside.
float hullOverfill(float width, int unit, float widthScale, float thinSmall, vec3 viewPosition, bool isParallel,
                   float viewHeight, vec3 hullA, vec3 hullB, vec3 hullC, vec2 openSheet, float objectScale) {
    vec3 ray = normalize(lineOfSight(viewPosition, isParallel));
    float away = min(dot(hullA, ray), min(dot(hullB, ray), dot(hullC, ray)));
    float metres = hullMetres(width, unit, widthScale, thinSmall, viewHeight, openSheet, objectScale);
    float flatness = openSheet.x - 4.0 * floor(openSheet.x / 4.0 + 0.1);
    float widthOverRadius = metres * max(openSheet.y, 0.0) / objectScale;
    return max(away - 1.0 + flatness, 0.0) - sqrt(4.0 * max(widthOverRadius, 1e-6));
}

vec3 hullColor(vec3 color, float fromSurface, float darkness, bool followsLight, vec4 modelBase, vec3 ownColor) {
    return mix(color, deepened(followsLight ? min(ownColor, vec3(1.0)) : modelBase.rgb, darkness), fromSurface);
}

// A line faces no way, so each light counts in full. It is never brighter than its own colour.
vec3 litLine(vec3 color, vec3 lightSum, vec3 meanAmbient) {
    return color * min(lightSum + meanAmbient, vec3(1.0));
}
