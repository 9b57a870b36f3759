// What one of the app's own materials writes in the second draw.
{{declarations}}
layout(location = 1) out vec4 out_base;
layout(location = 2) out vec4 out_light;
uniform float draw_id;

void writeBuffers(vec3 seen, vec3 normal, vec3 base, vec3 illumination) {
    gl_FragColor = {{encodeGeometry}}(seen, draw_id, normal * mat3(viewMatrix));
    out_base = {{encodeBase}}(base, 1.0);
    out_light = {{encodeLight}}(base, illumination, 1.0, draw_id, 1.0);
}
