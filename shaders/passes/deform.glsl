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

void addJoint(int first, float weight, inout vec4 x, inout vec4 y, inout vec4 z) {
    if (weight > 0.0) {
        x += listed(poseTexels, first) * weight;
        y += listed(poseTexels, first + 1) * weight;
        z += listed(poseTexels, first + 2) * weight;
    }
}

// With no loop, since Direct3D cannot write to a row that a variable chooses.
mat4 skinMatrix(vec4 joints, vec4 weights, int firstJoint) {
    ivec4 firsts = firstJoint + 3 * ivec4(joints);
    vec4 x = vec4(0.0);
    vec4 y = vec4(0.0);
    vec4 z = vec4(0.0);
    addJoint(firsts.x, weights.x, x, y, z);
    addJoint(firsts.y, weights.y, x, y, z);
    addJoint(firsts.z, weights.z, x, y, z);
    addJoint(firsts.w, weights.w, x, y, z);
    return transpose(mat4(x, y, z, vec4(0.0, 0.0, 0.0, 1.0)));
}
