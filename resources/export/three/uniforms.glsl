uniform float object_scale;
uniform vec4 fringe;      // the head's centre, and how far hair may hang in front of the eyes
uniform vec2 picture_size;
uniform int shown_buffer; // its place among the buffers of look.js
uniform float draw_id;
uniform float pass_opacity;
