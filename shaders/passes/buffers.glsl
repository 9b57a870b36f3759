// See shaders/lib/buffers.glsl for what each holds. A buffer that the look does not read has no slot.
layout(location = 0) out vec4 outColor;
#ifdef HAS_BASE_SLOT
layout(location = {{base_slot}}) out vec4 outBase;
#endif
#ifdef HAS_LIGHT_SLOT
layout(location = {{light_slot}}) out vec4 outLight;
#endif
#ifdef HAS_GEOMETRY_SLOT
layout(location = {{geometry_slot}}) out vec4 outGeometry;
#endif

// All buffers blend alike. Geometry has an alpha of 1 to replace what is there, or 0 to leave it.
void writeBuffers(vec3 color, vec3 base, vec3 light, float alpha, float id, vec3 normal) {
    outColor = vec4(clamp(color, 0.0, 60000.0), 1.0) * alpha;
#ifdef HAS_BASE_SLOT
    outBase = vec4(clamp(base, 0.0, 60000.0), 1.0) * alpha;
#endif
#ifdef HAS_LIGHT_SLOT
    outLight = vec4(light, 1.0) * alpha;
#endif
#ifdef HAS_GEOMETRY_SLOT
    float depth = -(view.toView * vec4(v_position, 1.0)).z;
    outGeometry = id == 0.0 ? vec4(0.0) : vec4(depth, id, packNormal(normal), 1.0);
#endif
}
