vec2 facePlace(vec2 firstUv) {
    return firstUv;
}

vec2 mirroredFacePlace(vec2 firstUv) {
    return vec2(1.0 - firstUv.x, firstUv.y);
}

// The face as a column that narrows to the jaw, with a patch of light on the far cheek and a wedge of shade by the
// nose. `at.x` grows toward the light, and `turn` is the light's angle from the front.
float shapedFacing(vec3 at, float turn, vec3 cheek, float cheekSize, vec3 nose, float noseSize, vec3 jaw) {
    float halfWidth = mix(abs(jaw.x) + 0.1, 0.85, progress(jaw.y, cheek.y + 0.15, at.y));
    float facing = 0.5 + 0.5 * cos(asin(clamp(at.x / halfWidth, -1.0, 1.0)) - turn);
    float sideways = sin(turn);

    vec2 fromCheek = vec2(at.x + abs(cheek.x), at.y - cheek.y) / max(cheekSize, 1e-6);
    float wedge = max(fromCheek.y * 1.6, length(vec2(fromCheek.x * 1.3, 0.15)) - fromCheek.y * 0.8);
    float lift = progress(1.0, 0.1, wedge) * progress(1.85, 1.5, turn) * 0.34;

    vec2 fromNose = vec2(-at.x, at.y - nose.y) / max(noseSize, 1e-6);
    float outline = fromNose.y > 0.0 ? 1.0 - fromNose.y / 1.7 : 1.0 + fromNose.y / 0.5;
    bool byNose = fromNose.x > 0.0 && fromNose.x < outline * (sideways - 0.25) && at.z > nose.z - 0.4;
    return byNose ? min(facing, 0.42) : facing + lift;
}

// The push that puts the face's own rule in the place of the normals.
float faceShadow(float amount, vec3 cheek, float cheekSize, vec3 nose, float noseSize, vec3 jaw, vec4 texel,
                 vec4 mirrored, float fileAspect, vec3 headPoint, vec3 headRight, vec3 headUp, vec3 worldNormal,
                 vec3 toLight) {
    vec3 toLamp = headAxes(toLight, headRight, headUp);
    float side = toLamp.x < 0.0 ? -1.0 : 1.0;
    float turn = acos(clamp(toLamp.z / max(length(toLamp.xz), 1e-6), -1.0, 1.0));
    vec3 at = vec3((headPoint.x - nose.x) * side, headPoint.y, headPoint.z);
    float facing = fileAspect > 0.0 ? 0.5 + (side > 0.0 ? texel.r : mirrored.r) - turn / 3.14159
                                    : shapedFacing(at, turn, cheek, cheekSize, nose, noseSize, jaw);
    return amount * (facing - halfLambert(worldNormal, toLight));
}
