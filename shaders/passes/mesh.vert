#version 440
{{>view.glsl}}
{{declarations}}
{{varyings}}
{{attributes}}
{{#deforms}}
{{>deform.glsl}}
{{/deforms}}

invariant gl_Position;

void main() {
    vec3 position = in_position;
    vec3 normal = in_normal;
    vec3 tangent = in_tangent.xyz;
    float scale = in_id_and_scale.y;
    mat4 toWorld = transpose(mat4(in_to_world_x, in_to_world_y, in_to_world_z, vec4(0.0, 0.0, 0.0, 1.0)));
{{#deforms}}
    int firstJoint = int(in_firsts.x);
    int firstShape = int(in_firsts.y);
    float firstDelta = in_firsts.z;
    applyMorphs(vec2(firstDelta + in_morphs.x, in_morphs.y), firstShape, position, normal);
    normal = normalize(normal);
    if (in_weights.x > 0.0) {
        toWorld = skinMatrix(in_joints, in_weights, view.shapeCount + 3 * firstJoint);
    }
{{/deforms}}
    mat3 axes = mat3(toWorld) / scale;
    mat3 normalToWorld = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    normalToWorld *= dot(axes[0], normalToWorld[0]) < 0.0 ? -1.0 : 1.0;
    float side = 1.0;
{{surface}}
    gl_Position = view.toClip * vec4({{#position}}{{position}}{{/position}}{{^position}}{{view_position}}{{/position}}, 1.0);
{{#position}}
    // The depth range fits the model, and a wide hull reaches past it.
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.99999);
{{/position}}
}
