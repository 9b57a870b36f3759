vec2 mirroredFacePlace(vec2 firstUv) {
    return vec2(1.0 - firstUv.x, firstUv.y);
}

// Where the hair that shades a point lies in the fringe map. Matches `bakeFringeMap`.
vec2 fringePlace(float fringe, vec3 headPoint, vec3 headRight, vec3 headUp, vec3 toLight) {
    vec3 toLamp = headAxes(toLight, headRight, headUp);
    float angle = angleRoundHead(headPoint);
    float aside = 0.55 * fringe * (toLamp.x * cos(angle) - toLamp.z * sin(angle));
    float above = fringe * (0.75 + 0.5 * max(toLamp.y, 0.0));
    return vec2(0.5) + vec2((angle + aside) / 4.8, -(headPoint.y + above) / 3.2);
}

float bell(float x, float width) {
    return exp(-x * x / (width * width));
}

// How far the terminator stands from the middle of the face at a height, under a light from the side. It passes
// through the brow, the bridge and the lips, and round the tip of the nose.
float profileAt(float y, vec3 brow, vec3 bridge, vec3 nose, float noseSize, vec3 lips) {
    float upper = mix(bridge.x, brow.x, edge(0.5 * (brow.y + bridge.y), abs(brow.y - bridge.y), y));
    float lower = lips.x * bell(y - lips.y, 0.09) + 0.04 * progress(lips.y, lips.y - 0.3, y);
    float ofNose = -0.9 * noseSize * bell(y - nose.y, y > nose.y ? 0.15 : 0.06);
    return mix(lower, upper, edge(0.5 * (bridge.y + nose.y), abs(bridge.y - nose.y), y)) + ofNose;
}

// The face as a column that narrows to the jaw and swells at the cheeks. Each feature bends the terminator and none
// cuts it, so it has no corners and never jumps. `at.x` grows toward the light, and `turn` is its angle from the front.
float shapedFacing(vec3 at, float turn, float profile, vec3 cheek, float cheekSize, vec3 nose, float noseSize, vec3 jaw) {
    float narrowing = mix((abs(jaw.x) + 0.25) / 0.85, 1.0, edge(0.5 * (jaw.y + cheek.y) + 0.1, 0.8, at.y));
    // An ear lies all at one angle. Its rim counts as further round than its root, or it would go dark at a stroke.
    float angle = angleRoundHead(vec3(at.x / narrowing, 0.0, at.z + 0.12)) * (1.0 + 0.25 * progress(0.85, 1.2, abs(at.x)));
    float swell = 1.5 * cheekSize * bell(at.y - cheek.y, 0.2) * (1.0 - bell(angle, 0.3)) * bell(abs(at.x) - abs(cheek.x), 0.45);
    float facing = 0.5 + 0.5 * cos(max(turn - angle - swell + profile * bell(angle, 0.33), 0.0));

    // The nose's shadow is a leaf beside it, which grows from a point and gives way to the terminator.
    float leafSize = max(noseSize, 1e-6) * progress(0.25, 1.0, turn) * progress(1.55, 1.35, turn);
    vec2 fromNose = vec2(at.x + 0.1 * leafSize, at.y - nose.y) / max(leafSize, 1e-6);
    vec2 stretched = fromNose * vec2(fromNose.x > 0.0 ? 12.0 : 1.7, fromNose.y > 0.0 ? 0.75 : 1.8);
    float inLeaf = progress(1.8, 0.0, length(vec2(stretched.x, 0.2)) + abs(stretched.y) - 0.2);
    return mix(facing, min(facing, 0.1), inLeaf * progress(nose.z - 0.5, nose.z - 0.35, at.z));
}

// Above 0 within the shadow that the chin casts: under the plane of the jaw, and down to a point on the neck.
float underChin(vec3 at, vec3 toLamp, float chinShadow, vec3 nose, vec3 headChin) {
    float behind = headChin.z - at.z;
    float onNeck = min(0.5 - length(at.xz), nose.y - 0.1 - at.y);
    float belowJaw = max(headChin.y + 0.2 * max(nose.y - headChin.y, 0.0) * behind - at.y, onNeck);
    float drop = chinShadow * (0.6 + 0.8 * max(toLamp.y, 0.0));
    float aside = at.x + 0.25 * toLamp.x;
    float aboveTip = at.y - (headChin.y - drop + 0.9 * (sqrt(aside * aside + 0.01) - 0.1));
    return chinShadow > 0.0 ? min(min(belowJaw, aboveTip), behind - 0.12) : -1.0;
}

// The push that puts the face's own rule in the place of the normals. It fades out below the neck and away from the
// head, so that skin which has the same node shows no border with the face.
float faceShadow(float amount, vec3 brow, vec3 bridge, vec3 lips, vec3 cheek, float cheekSize, vec3 nose, float noseSize,
                 vec3 jaw, float fringe, float chinShadow, vec4 hair, vec4 texel, vec4 mirrored, float fileAspect,
                 vec3 headPoint, vec3 headChin, vec3 headRight, vec3 headUp, vec3 worldNormal, vec3 toLight) {
    vec3 toLamp = headAxes(toLight, headRight, headUp);
    float side = toLamp.x < 0.0 ? -1.0 : 1.0;
    float turn = abs(angleRoundHead(toLamp));
    vec3 at = vec3((headPoint.x - nose.x) * side, headPoint.y, headPoint.z);
    float profile = profileAt(at.y, brow, bridge, nose, noseSize, lips);
    // Before and behind the head, where the light changes sides, the two sides come to agree.
    float shaped = mix(turn < 1.5 ? 1.0 : 0.0, shapedFacing(at, turn, profile, cheek, cheekSize, nose, noseSize, jaw),
                       progress(0.0, 0.35, turn) * progress(3.1416, 2.6, turn));
    float facing = fileAspect > 0.0 ? 0.5 + (side > 0.0 ? texel.r : mirrored.r) - turn / 3.14159 : shaped;

    float ofNormals = halfLambert(worldNormal, toLight);
    float isNear = progress(2.0, 1.6, length(headPoint.xz)) * progress(2.2, 1.8, headPoint.y);
    facing = mix(ofNormals, facing, isNear * progress(headChin.y - 0.7, headChin.y - 0.15, headPoint.y));
    facing = min(facing, 0.5 - 3.0 * underChin(headPoint, toLamp, chinShadow, nose, headChin) + 2.0 * (1.0 - isNear));
    facing = min(facing, fringe > 0.0 ? 1.1 - 1.2 * hair.r * isNear : 9.0);
    return amount * (max(facing, min(ofNormals, 0.0)) - ofNormals);
}
