// What one of the app's own materials writes in the second draw.
{{declarations}}
layout(location = 1) out vec4 out_base;
layout(location = 2) out vec4 out_light;
uniform float draw_id;

// `sheen` is the ambient light that it mirrors. It goes after the light, whose minus sign tells gather.frag so.
void writeBuffers(vec3 seen, vec3 normal, vec3 base, vec3 illumination, vec3 sheen) {
    gl_FragColor = {{encodeGeometry}}(seen, draw_id, normal * mat3(viewMatrix));
    out_base = {{encodeBase}}(base, 1.0);
    out_light = vec4(-max({{lightOn}}(base, illumination), 1e-4), sheen);
}
