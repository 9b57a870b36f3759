// `imageUv` runs from (0, 0) at the top left of the picture to (1, 1).
vec3 backgroundColor(vec3 color, vec3 bottom, bool gradient, vec2 imageUv) {
    return gradient ? mix(color, bottom, imageUv.y) : color;
}
