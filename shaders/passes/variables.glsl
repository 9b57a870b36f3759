    // What every plan may read.
    vec3 world_position = v_position;
    vec3 object_position = v_object_position;
    vec3 mesh_normal = normalize(v_normal) * side;
    vec3 object_normal = normalize(v_object_normal);
    vec3 camera_up = view.toWorld[1].xyz;
    vec3 mesh_tangent = normalize(v_tangent) * side;
    vec3 mesh_bitangent = normalize(v_bitangent) * side;
    vec3 to_eye = isOrthographic() ? view.toWorld[2].xyz : normalize(view.toWorld[3].xyz - world_position);
    vec2 first_uv = v_uv.xy;
    vec2 second_uv = v_uv.zw;
    vec4 painted_color = v_color;
