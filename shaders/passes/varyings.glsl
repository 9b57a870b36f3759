// One that is switched off is a plain variable, and the compiler drops the work that went into it.
#ifdef HAS_VARYING_POSITION
layout(location = 0) VARYING vec3 v_position;
#else
vec3 v_position = vec3(1.0);
#endif
#ifdef HAS_VARYING_NORMAL
layout(location = 1) VARYING vec3 v_normal;
#else
vec3 v_normal = vec3(1.0);
#endif
#ifdef HAS_VARYING_TANGENTS
layout(location = 2) VARYING vec3 v_tangent;
layout(location = 3) VARYING vec3 v_bitangent;
#else
vec3 v_tangent = vec3(1.0);
vec3 v_bitangent = vec3(1.0);
#endif
#ifdef HAS_VARYING_UV
layout(location = 4) VARYING vec4 v_uv;
#else
vec4 v_uv = vec4(1.0);
#endif
#ifdef HAS_VARYING_COLOR
layout(location = 5) VARYING vec4 v_color;
#else
vec4 v_color = vec4(1.0);
#endif
#ifdef HAS_VARYING_CURVE
layout(location = 6) VARYING vec2 v_curve;
#else
vec2 v_curve = vec2(1.0);
#endif
#ifdef HAS_VARYING_OBJECT
layout(location = 7) VARYING vec3 v_object_position;
layout(location = 8) VARYING vec3 v_object_normal;
#else
vec3 v_object_position = vec3(1.0);
vec3 v_object_normal = vec3(1.0);
#endif
#ifdef HAS_VARYING_OVERFILL
layout(location = 10) VARYING float v_overfill;
#else
float v_overfill = 0.0;
#endif
#ifdef HAS_VARYING_DRAW
layout(location = 9) flat VARYING vec2 v_draw;
#else
vec2 v_draw = vec2(1.0);
#endif
