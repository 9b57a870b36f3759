vec3 topCoat(vec3 color, vec3 coat, float cover, float softness, vec3 worldNormal) {
    return mix(color, coat, edge(1.0 - cover, softness, worldNormal.y));
}
