float heightShare(float low, float high, float steps, int above, vec3 worldPosition, float rootHeight) {
    return inSteps(progress(low, high, above == 0 ? worldPosition.y : rootHeight), steps);
}

vec3 heightTinted(vec3 color, vec3 lowTint, vec3 highTint, float share) {
    return color * mix(lowTint, highTint, share);
}

float heightValue(float share) {
    return share;
}
