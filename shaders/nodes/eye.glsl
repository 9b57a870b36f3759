// The bitangent points up the image, and V down it.
vec2 irisShift(float depth, float mask, vec3 toEye, vec3 meshTangent, vec3 meshBitangent, vec3 meshNormal) {
    vec2 slant = vec2(-dot(toEye, meshTangent), dot(toEye, meshBitangent));
    return slant * (depth * mask / max(dot(toEye, meshNormal), 0.4));
}

vec3 eyeColor(vec4 iris, float mask, vec3 catchlight, float size, float across, float up, float softness, vec3 meshNormal,
              vec3 toEye, vec3 cameraUp) {
    vec2 facing = (matcapPlace(meshNormal, toEye, cameraUp) - vec2(0.5)) * 2.0;
    float within = 1.0 - edge(size, 2.0 * softness * size, distance(facing, vec2(across, -up)));
    return mix(iris.rgb, catchlight, within * mask);
}
