float timeNow(float sceneTime, float gameTime) {
    return sceneTime + gameTime;
}

// `height` is that of the picture at a depth of 1.
vec3 sightThrough(vec2 imageUv, float imageAspect, float height, vec3 cameraRight, vec3 cameraUp) {
    vec2 across = (imageUv - vec2(0.5)) * vec2(imageAspect, -1.0) * height;
    return normalize(cameraRight * across.x + cameraUp * across.y - cross(cameraRight, cameraUp));
}

vec3 swayedInView(vec3 viewPosition, vec3 sway, vec3 cameraRight, vec3 cameraUp) {
    return viewPosition + toViewAxes(sway, cameraRight, cameraUp);
}

// Where a point shows when its model is pressed flat along the line from the eye to its head. It keeps its depth, so
// it hides and is hidden as before.
vec3 flattenedInView(vec3 placed, float amount, vec3 viewPosition, vec3 worldPosition, vec3 headCentre,
                     vec3 cameraRight, vec3 cameraUp, bool isParallel) {
    vec3 head = viewPosition + toViewAxes(headCentre - worldPosition, cameraRight, cameraUp);
    vec3 along = head / max(length(head), 1e-9);
    vec3 pressed = placed - along * (amount * dot(placed - head, along));
    return isParallel || max(head.z, max(placed.z, pressed.z)) > -1e-6 ? placed : pressed * (placed.z / pressed.z);
}

vec2 turned(vec2 point, float angle) {
    float turn = radians(angle);
    return point * cos(turn) + vec2(-point.y, point.x) * sin(turn);
}
