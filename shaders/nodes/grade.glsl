vec4 graded(vec4 image, float exposure, float contrast, float saturation, float crush, vec3 tint) {
    // A glow over the background has colour and no coverage.
    float cover = max(max(image.a, min(largest(image.rgb), 1.0)), 1e-4);
    vec3 color = 0.18 * pow(max(image.rgb / cover * exp2(exposure) / 0.18, vec3(1e-9)), vec3(contrast));
    color = max(mix(vec3(grey(color)), color, saturation), vec3(0.0));
    color = crush > 0.0 ? limited(color / pow(0.18, crush)) : color;
    return vec4(color * tint * cover, image.a);
}
