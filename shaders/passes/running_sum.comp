#version 440
{{>chain.glsl}}

// Each thread slides one sum along a run of pixels, so the cost hardly grows with the reach.
// The sizes match render/passes/screen_chain.cpp.
layout(local_size_x = 32) in;
const int runLength = 128;
layout(binding = 1, rgba32f) uniform writeonly image2D result;

void main() {
    ivec2 pixel = view.area.xy + axis.yx * int(gl_GlobalInvocationID.x) + axis * int(gl_WorkGroupID.y) * runLength;
    ivec2 last = view.area.zw;
    int reach = reachOfSum();
    vec4 sum = vec4(0.0);
    for (int i = -reach; i < reach; ++i) {
        sum += termAt(pixel + axis * i);
    }
    for (int i = 0; i < runLength && all(lessThanEqual(pixel, last)); ++i, pixel += axis) {
        sum += termAt(pixel + axis * reach);
        imageStore(result, pixel, resultAt(pixel, sum));
        sum -= termAt(pixel - axis * reach);
    }
}
