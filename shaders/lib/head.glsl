// Head space has the head as a ball of radius 1 that faces +Z. `headRight` and `headUp` are as long as its radius.

vec3 headAxes(vec3 direction, vec3 headRight, vec3 headUp) {
    return toViewAxes(direction, normalize(headRight), normalize(headUp));
}

vec3 pointInHead(vec3 worldPosition, vec3 headCentre, vec3 headRight, vec3 headUp) {
    return headAxes(worldPosition - headCentre, headRight, headUp) / length(headUp);
}
