#version 440
#define VARYING out
#include "view.glsl"
#include "object.glsl"
#include "varyings.glsl"

// Matches Vertex in core/scene/scene.h.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uv;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 hullNormalsAB;
layout(location = 6) in vec4 hullNormalCAndCurve;

{{declarations}}

void main() {
    mat3 normalToWorld = mat3(object.normalToWorld);
    v_position = (object.toWorld * vec4(position, 1.0)).xyz;
    v_object_position = position * object.info.y;
    v_normal = normalize(normalToWorld * normal);
    v_tangent = normalize(mat3(object.toWorld) * tangent.xyz);
    v_bitangent = normalize(mat3(object.toWorld) * cross(normal, tangent.xyz)) * tangent.w;
    v_uv = uv;
    v_color = color;
    v_curve = hullNormalCAndCurve.zw * object.info.y;
    vec3 view_position = (view.toView * vec4(v_position, 1.0)).xyz;

#ifdef HAS_POSITION
    float side = 1.0;
#include "variables.glsl"
    mat3 normalToView = mat3(view.toView) * normalToWorld;
    vec3 hull_a = normalize(normalToView * unpackHullNormal(hullNormalsAB.xy, normal, tangent.xyz));
    vec3 hull_b = normalize(normalToView * unpackHullNormal(hullNormalsAB.zw, normal, tangent.xyz));
    vec3 hull_c = normalize(normalToView * unpackHullNormal(hullNormalCAndCurve.xy, normal, tangent.xyz));
    vec2 screen_point = view_position.xy * vec2(1080.0, -1080.0) / viewHeightAt(-view_position.z);
    bool is_parallel = isOrthographic();
    float view_height = viewHeightAt(-view_position.z);
{{surface}}
    view_position = {{position}};
#endif
    gl_Position = view.toClip * vec4(view_position, 1.0);
}
