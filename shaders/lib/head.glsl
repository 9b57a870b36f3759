// Head space has the head as a ball of radius 1 that faces +Z. `headRight` and `headUp` are as long as its radius.

vec3 headAxes(vec3 direction, vec3 headRight, vec3 headUp) {
    return toViewAxes(direction, normalize(headRight), normalize(headUp));
}

// Round the head's upright axis, from 0 at the front toward +X.
float angleRoundHead(vec3 point) {
    return acos(clamp(point.z / max(length(point.xz), 1e-6), -1.0, 1.0)) * (point.x < 0.0 ? -1.0 : 1.0);
}

vec3 pointInHead(vec3 worldPosition, vec3 headCentre, vec3 headRight, vec3 headUp) {
    return headAxes(worldPosition - headCentre, headRight, headUp) / length(headUp);
}
