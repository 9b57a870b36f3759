// Matches ViewUniforms in render/shaders/uniforms.h.
layout(std140, binding = 0) uniform View {
    mat4 toView;
    mat4 toClip;
    mat4 toWorld;
    vec4 lens;  // x: the image's height in metres at a depth of 1, or at any depth if y is 1 (orthographic);
                // zw: the first pixel of the tile being drawn
    vec4 image; // xy: size in pixels; zw: where in its pixel this sample lies
    vec4 model; // xyz: the centre of the model's bounds; w: their radius
    vec4 depths; // x: of the point looked at; y: of the far plane; z: of the model's centre
    vec4 key;   // xyz: toward the first light; w: from 0 to 1, different for each sample
    vec4 area;  // the first and last pixel that anything can reach
    vec4 style; // x: 1 if lines smooth themselves; y: 1 while drawing through hair; z: the number of blend shapes
} view;

bool isOrthographic() {
    return view.lens.y > 0.5;
}

float viewHeightAt(float depth) {
    return view.lens.x * (isOrthographic() ? 1.0 : max(depth, 1e-9));
}
