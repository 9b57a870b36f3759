layout(location = 0) VARYING vec3 v_position;
layout(location = 1) VARYING vec3 v_normal;
layout(location = 2) VARYING vec3 v_tangent;
layout(location = 3) VARYING vec3 v_bitangent;
layout(location = 4) VARYING vec4 v_uv;
layout(location = 5) VARYING vec4 v_color;
layout(location = 6) VARYING vec2 v_curve;
layout(location = 7) VARYING vec3 v_object_position;
