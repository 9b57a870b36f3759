#version 440
#define VARYING out
#include "view.glsl"
{{declarations}}
#include "varyings.glsl"

// Matches Vertex in core/scene/scene.h.
layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec3 restNormal;
layout(location = 2) in vec4 restTangent;
layout(location = 3) in vec4 uv;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 hullNormalsAB;
layout(location = 6) in vec4 hullNormalCAndCurve;
layout(location = 7) in vec4 joints;
layout(location = 8) in vec4 weights;
layout(location = 9) in vec2 morphs;
layout(location = 14) in vec2 open_sheet;
// Matches DrawValues in render/passes/mesh_drawer.cpp.
layout(location = 10) in vec4 toWorldX;
layout(location = 11) in vec4 toWorldY;
layout(location = 12) in vec4 toWorldZ;
layout(location = 13) in vec3 draw; // x: id, or 0 to leave the geometry buffer alone; y: opacity through hair; z: scale

#ifdef HAS_DEFORMATION
#include "deform.glsl"
#endif

invariant gl_Position;

void main() {
    vec3 position = restPosition;
    vec3 normal = restNormal;
    vec3 tangent = restTangent.xyz;
    mat4 toWorld = transpose(mat4(toWorldX, toWorldY, toWorldZ, vec4(0.0, 0.0, 0.0, 1.0)));
#ifdef HAS_DEFORMATION
    applyMorphs(morphs, position, normal);
    normal = normalize(normal);
    if (weights.x > 0.0) {
        toWorld = skinMatrix(joints, weights, int(view.style.z));
    }
#endif
    mat3 axes = mat3(toWorld) / draw.z;
    mat3 normalToWorld = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    normalToWorld *= dot(axes[0], normalToWorld[0]) < 0.0 ? -1.0 : 1.0;
    v_draw = draw.xy;
    v_position = (toWorld * vec4(position, 1.0)).xyz;
    v_object_position = restPosition * draw.z;
    v_object_normal = restNormal;
    v_normal = normalize(normalToWorld * normal);
    v_tangent = normalize(mat3(toWorld) * tangent);
    v_bitangent = normalize(mat3(toWorld) * cross(normal, tangent)) * restTangent.w;
    v_uv = uv;
    v_color = color;
    v_curve = hullNormalCAndCurve.zw * draw.z;
    vec3 view_position = (view.toView * vec4(v_position, 1.0)).xyz;

#ifdef HAS_POSITION
    float side = 1.0;
#include "variables.glsl"
    mat3 normalToView = mat3(view.toView) * normalToWorld;
    vec3 hull_a = normalize(normalToView * unpackHullNormal(hullNormalsAB.xy, normal, tangent));
    vec3 hull_b = normalize(normalToView * unpackHullNormal(hullNormalsAB.zw, normal, tangent));
    vec3 hull_c = normalize(normalToView * unpackHullNormal(hullNormalCAndCurve.xy, normal, tangent));
    vec2 screen_point = view_position.xy * vec2(1080.0, -1080.0) / viewHeightAt(-view_position.z);
    bool is_parallel = isOrthographic();
    float view_height = viewHeightAt(-view_position.z);
    float object_scale = draw.z;
{{surface}}
#ifdef HAS_OVERFILL
    v_overfill = {{overfill}};
#endif
    view_position = {{position}};
#endif
    gl_Position = view.toClip * vec4(view_position, 1.0);
}
