uniform float object_scale;
uniform vec4 fringe;      // the head's centre, and how far hair may hang in front of the eyes
uniform float game_time;
uniform float draw_id;
uniform float pass_opacity;
