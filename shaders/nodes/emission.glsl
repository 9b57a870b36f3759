vec3 glowOver(vec3 surface, vec3 color, float strength, float mask) {
    return surface + color * (strength * mask);
}
