// Both are lists of texels, 2048 to a row. See render/passes/scene_resources.cpp.
layout(binding = 5) uniform sampler2D poseTexels;  // each shape's weight, then three rows for each joint
layout(binding = 6) uniform sampler2D morphTexels; // two for each MorphDelta

vec4 listed(sampler2D list, int index) {
    return texelFetch(list, ivec2(index & 2047, index >> 11), 0);
}

void applyMorphs(vec2 range, int firstShape, inout vec3 position, inout vec3 normal) {
    for (int i = int(range.x); i < int(range.x + range.y); ++i) {
        vec4 delta = listed(morphTexels, 2 * i);
        float weight = listed(poseTexels, firstShape + int(delta.w)).x;
        if (weight != 0.0) {
            position += delta.xyz * weight;
            normal += listed(morphTexels, 2 * i + 1).xyz * weight;
        }
    }
}

mat4 skinMatrix(vec4 joints, vec4 weights, int firstJoint) {
    mat4 rows = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0, 0.0, 0.0, 1.0));
    for (int i = 0; i < 4 && weights[i] > 0.0; ++i) {
        for (int row = 0; row < 3; ++row) {
            rows[row] += listed(poseTexels, firstJoint + 3 * int(joints[i]) + row) * weights[i];
        }
    }
    return transpose(rows);
}
