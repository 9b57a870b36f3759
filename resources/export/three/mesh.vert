#include <common>
#include <fog_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <shadowmap_pars_vertex>
// With uv2 and uv3, the normals that the hull follows.
attribute vec2 texcoord_4;
// What keeps the hull from filling the back of an open sheet.
attribute vec2 texcoord_5;
{{varyings}}
{{>uniforms.glsl}}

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
    #include <fog_vertex>

    float side = 1.0;
{{surface}}    vec3 placed = {{#position}}{{position}}{{/position}}{{^position}}{{view_position}}{{/position}};
{{#sway}}
    worldPosition.xyz += {{sway}};
{{/sway}}
    #include <shadowmap_vertex>
#ifdef THROUGH_HAIR
    // Toward the eye, without moving on the screen.
    float head_depth = max(-(viewMatrix * vec4(fringe.xyz, 1.0)).z, 2.0 * fringe.w);
    placed = {{is_parallel}} ? placed + vec3(0.0, 0.0, fringe.w) : placed * (1.0 - fringe.w / head_depth);
#endif
    gl_Position = projectionMatrix * vec4(placed, 1.0);
}
