{{declarations}}
// The script that runs this pass fills `frame`.
#define bounds ivec4(0, 0, ivec2(frame[0].zw) - 1)
#define lens frame[0]
#define image_middle (0.5 * frame[0].zw)
#define eye_position frame[1].xyz
#define focus_depth frame[1].w
#define camera_right frame[2].xyz
#define far_depth frame[2].w
#define camera_up frame[3].xyz
#define model_depth frame[3].w
#define to_key_light frame[4].xyz
#define model_radius frame[4].w
#define smooth_lines (frame[5].x > 0.5)
#define sample_phase 0.0

vec4 passResult(ivec2 centre) {
{{body}}
}
