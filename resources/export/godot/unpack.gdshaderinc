// Reads the second draw. Gives the base colour, and the light: -1 where a material does not tell it, -2 on a hull.
{{declarations}}
layout(location = 0) out vec4 result;

void main() {
    vec3 drawn = texelFetch(engine_color, ivec2(gl_FragCoord.xy), 0).rgb * {{engine}}.x;
    uint bits = (packHalf2x16(vec2(drawn.g, 0.0)) & 4095u) << 12u | packHalf2x16(vec2(drawn.b, 0.0)) & 4095u;
    vec3 base = {{decodeSrgb}}(vec3(bits & 255u, bits >> 8u & 255u, bits >> 16u) / 255.0);
    result = drawn.g < 0.0 ? vec4(base, drawn.b < 0.0 ? -2.0 : drawn.r) : vec4(drawn / 1024.0, -1.0);
}
