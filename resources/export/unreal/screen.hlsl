// The code of a Custom expression in a post-process material. Each pass is worked out where it is read.
struct Chain {
FMaterialPixelParameters Parameters;
int2 here;
{{members}}
{{buffers}}{{passes}}};

Chain chain;
chain.Parameters = Parameters;
chain.here = int2(ViewportUv * ViewSize);
bool is_parallel = ResolvedView.ViewToClip[3][3] > 0.5;
{{values}}return chain.read_picture(chain.here).rgb;
