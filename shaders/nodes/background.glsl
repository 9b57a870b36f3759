// `imageUv` runs from (0, 0) at the top left of the picture to (1, 1). `fileAspect` is 0 without an image.
vec2 backgroundPlace(vec2 imageUv, float imageAspect, float fileAspect, bool whole) {
    float wider = max(fileAspect, 1e-6) / imageAspect;
    vec2 stretch = vec2(1.0 / wider, wider);
    return (imageUv - vec2(0.5)) * (whole ? max(stretch, vec2(1.0)) : min(stretch, vec2(1.0))) + vec2(0.5);
}

vec3 backgroundColor(vec3 color, vec3 bottom, bool gradient, vec4 texel, vec2 place, float fileAspect, vec2 imageUv) {
    bool onImage = fileAspect > 0.0 && max(abs(place.x - 0.5), abs(place.y - 0.5)) <= 0.5;
    return mix(gradient ? mix(color, bottom, imageUv.y) : color, texel.rgb, onImage ? texel.a : 0.0);
}
