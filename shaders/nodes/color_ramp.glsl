float colorRampPlace(float value) {
    return value;
}

vec3 colorRamp(vec3 tone) {
    return tone;
}
