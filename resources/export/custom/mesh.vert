{{>prelude.txt}}
{{declarations}}
// One column of the transform that takes this vertex to the world.
{{vec3}} placement(int column, {{uvec4}} joints, {{vec4}} weights) {
    {{vec3}} sum = weights.x > 0.0 ? {{vec3}}(0.0, 0.0, 0.0) : {{object_to_world}}[column].xyz;
    for (int i = 0; i < 4; ++i) {
        if (weights[i] > 0.0) {
            sum += texelFetch({{joint_matrices}}, {{ivec2}}(column, int(joints[i])), 0).xyz * weights[i];
        }
    }
    return sum;
}

{{vec3}} turned({{vec3}} direction, {{vec3}} x, {{vec3}} y, {{vec3}} z) {
    return normalize(x * direction.x + y * direction.y + z * direction.z);
}

// By the cofactors, which holds under any scale and in a mirror.
{{vec3}} turnedNormal({{vec3}} normal, {{vec3}} x, {{vec3}} y, {{vec3}} z) {
    return turned(normal, cross(y, z), cross(z, x), cross(x, y)) * (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0);
}

{{#glsl}}
invariant gl_Position;
{{/glsl}}
{{main}} {
{{surface}}    {{vec3}} placed = {{#position}}{{position}}{{/position}}{{^position}}{{view_position}}{{/position}};
{{#behind_hair}}
    // Toward the eye, without moving on the screen.
    float head_depth = dot({{eye_position}} - {{head_bone_centre}}, cross({{camera_right}}, {{camera_up}}));
    placed = {{is_parallel}} ? placed + {{vec3}}(0.0, 0.0, {{fringe_depth}})
                         : placed * (1.0 - fringe_depth / max(head_depth, 2.0 * fringe_depth));
{{/behind_hair}}
    {{clip_position}} = {{view_to_clip}}[0] * placed.x + view_to_clip[1] * placed.y + view_to_clip[2] * placed.z + view_to_clip[3];
}
