#include <common>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <shadowmap_pars_vertex>
// With uv2 and uv3, the normals that the hull follows.
attribute vec2 texcoord_4;
// What keeps the hull from filling the back of an open sheet.
attribute vec2 texcoord_5;
#define VARYING out
{{varyings}}
{{declarations}}
void main() {
    #include <beginnormal_vertex>
    #include <morphnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    objectNormal = normalize(objectNormal);
    objectTangent /= max(length(objectTangent), 1e-9);
    vec4 worldPosition = modelMatrix * vec4(transformed, 1.0);
    vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);
    vec3 transformedNormal = normalize(normalMatrix * objectNormal);
    v_position = worldPosition.xyz;
    v_object_position = position * object_scale;
    v_object_normal = normal;
    v_normal = transformedNormal * mat3(viewMatrix);
    v_tangent = mat3(modelMatrix) * objectTangent;
    v_bitangent = mat3(modelMatrix) * cross(objectNormal, objectTangent) * tangent.w;
    v_uv = vec4(uv, uv1);
    v_color = color;
    #include <shadowmap_vertex>

    vec3 view_position = mvPosition.xyz;
    bool is_parallel = projectionMatrix[3][3] > 0.5;
#ifdef HULL
    float side = 1.0;
{{variables}}
    vec3 hull_a = normalize(normalMatrix * unpackHullNormal(uv2, objectNormal, objectTangent));
    vec3 hull_b = normalize(normalMatrix * unpackHullNormal(uv3, objectNormal, objectTangent));
    vec3 hull_c = normalize(normalMatrix * unpackHullNormal(texcoord_4, objectNormal, objectTangent));
    float view_height = 2.0 / projectionMatrix[1][1] * (is_parallel ? 1.0 : max(-view_position.z, 1e-9));
    vec2 screen_point = view_position.xy * vec2(1080.0, -1080.0) / view_height;
    vec2 open_sheet = texcoord_5;
{{surface}}    v_overfill = {{overfill}};
    view_position = {{position}};
#endif
#ifdef THROUGH_HAIR
    // Toward the eye, without moving on the screen.
    float head_depth = max(-(viewMatrix * vec4(fringe.xyz, 1.0)).z, 2.0 * fringe.w);
    view_position = is_parallel ? view_position + vec3(0.0, 0.0, fringe.w) : view_position * (1.0 - fringe.w / head_depth);
#endif
    gl_Position = projectionMatrix * vec4(view_position, 1.0);
}
