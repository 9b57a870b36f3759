float positionX(int space, vec3 worldPosition, vec3 objectPosition) {
    return space == 0 ? worldPosition.x : objectPosition.x;
}

float positionY(int space, vec3 worldPosition, vec3 objectPosition) {
    return space == 0 ? worldPosition.y : objectPosition.y;
}

float positionZ(int space, vec3 worldPosition, vec3 objectPosition) {
    return space == 0 ? worldPosition.z : objectPosition.z;
}

float distanceFromEye(vec3 viewPosition) {
    return length(viewPosition);
}

float timeSeconds(float speed, float time) {
    return speed * time;
}

float timeLoop(float speed, float time) {
    return fract(speed * time);
}

float timeWave(float speed, float time) {
    return 0.5 + 0.5 * sin(6.2831853 * fract(speed * time));
}

// Along the camera's axis.
float distanceBehind(float depthBehind, vec3 viewPosition) {
    return max(depthBehind + viewPosition.z, 0.0);
}

float fadeByDistanceBehind(float reach, float depthBehind, vec3 viewPosition) {
    return progress(0.0, reach, distanceBehind(depthBehind, viewPosition));
}
