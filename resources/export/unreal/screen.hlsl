// The code of a Custom expression in a post-process material. Each pass is worked out where it is read.
struct Chain {
FMaterialPixelParameters Parameters;
int2 here;
int4 bounds;
float4 lens;
float2 image_middle;
float3 eye_position;
float3 camera_right;
float3 camera_up;
float3 to_key_light;
float focus_depth;
float far_depth;
float model_depth;
float model_radius;
bool smooth_lines;
{{members}}
{{buffers}}{{passes}}};

Chain chain;
chain.Parameters = Parameters;
chain.here = int2(ViewportUv * ViewSize);
chain.bounds = int4(0, 0, int2(ViewSize) - 1);
bool is_parallel = ResolvedView.ViewToClip[3][3] > 0.5;
chain.lens = float4(2.0 / ResolvedView.ViewToClip[1][1] * (is_parallel ? 0.01 : 1.0), is_parallel ? 1.0 : 0.0, ViewSize);
chain.image_middle = 0.5 * ViewSize;
chain.eye_position = Eye.xzy / 100.0;
chain.camera_right = ResolvedView.ViewRight.xzy;
chain.camera_up = ResolvedView.ViewUp.xzy;
chain.to_key_light = key_direction;
chain.focus_depth = scene_focus;
chain.model_depth = dot(scene_centre - chain.eye_position, ResolvedView.ViewForward.xzy);
chain.model_radius = scene_radius;
chain.far_depth = abs(chain.model_depth) + 1.25 * scene_radius;
chain.smooth_lines = true;
{{values}}return chain.read_picture(chain.here).rgb;
