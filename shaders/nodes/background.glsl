// `imageUv` runs from (0, 0) at the top left of the picture to (1, 1). `fileAspect` is 0 without an image.
vec2 backgroundPlace(vec2 imageUv, float imageAspect, float fileAspect) {
    float wider = max(fileAspect, 1e-6) / imageAspect;
    return (imageUv - vec2(0.5)) * min(vec2(1.0 / wider, wider), vec2(1.0)) + vec2(0.5);
}

vec3 backgroundColor(vec3 color, vec3 bottom, bool gradient, vec4 texel, float fileAspect, vec2 imageUv) {
    return mix(gradient ? mix(color, bottom, imageUv.y) : color, texel.rgb, fileAspect > 0.0 ? texel.a : 0.0);
}
