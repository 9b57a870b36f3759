vec4 fogOver(vec4 image, vec3 color, float start, float end, int unit, float amount, float pixelDepth,
             float modelDepth, float modelRadius) {
    float reach = unit == 0 ? (pixelDepth - modelDepth) / modelRadius : pixelDepth;
    return restyled(image, color, pixelDepth > 0.0 ? progress(start, end, reach) * amount : 0.0);
}
