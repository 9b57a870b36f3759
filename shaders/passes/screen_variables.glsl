    // What every pass of the screen chain may read, besides `pixel`.
    ivec4 bounds = ivec4(view.area);
    vec4 lens = vec4(view.lens.xy, view.image.xy);
    vec2 image_middle = 0.5 * view.image.xy - view.lens.zw;
    vec3 eye_position = view.toWorld[3].xyz;
    vec3 camera_right = view.toWorld[0].xyz;
    vec3 camera_up = view.toWorld[1].xyz;
    vec3 to_key_light = view.key.xyz;
    float focus_depth = view.depths.x;
    float far_depth = view.depths.y;
    float model_depth = view.depths.z;
    float model_radius = view.model.w;
    float sample_phase = view.key.w;
    bool smooth_lines = view.style.x > 0.5;
