vec3 topCoat(vec3 color, vec3 coat, float cover, float softness, vec3 worldNormal) {
    // With no cover, the middle of the soft edge would lie on all that is level.
    float laid = cover > 0.0 ? progress(0.0, 0.5 * softness, cover) : 0.0;
    return mix(color, coat, laid * edge(1.0 - cover, softness, worldNormal.y));
}
