// Stands in for what Unreal puts before the code of a Custom expression: only the declarations that ours uses.
// clang has the language but none of its library, so the types and intrinsics are declared here too.
typedef unsigned int uint;
typedef vector<float, 2> float2;
typedef vector<float, 3> float3;
typedef vector<float, 4> float4;
typedef vector<int, 2> int2;
typedef vector<int, 3> int3;
typedef vector<int, 4> int4;

#define FOR_FLOATS(declare) declare(float) declare(float2) declare(float3) declare(float4)
#define FOR_INTS(declare) declare(int) declare(int2) declare(int3) declare(int4)
#define OF_ANY_NUMBER(T) T abs(T); T min(T, T); T max(T, T); T clamp(T, T, T);
#define OF_FLOATS(T) \
    T floor(T); T ceil(T); T round(T); T frac(T); T sign(T); T sqrt(T); T exp(T); T exp2(T); T log(T); T log2(T); \
    T sin(T); T cos(T); T tan(T); T asin(T); T acos(T); T degrees(T); T radians(T); T normalize(T); \
    T pow(T, T); T step(T, T); T reflect(T, T); T lerp(T, T, T); T smoothstep(T, T, T); \
    float length(T); float dot(T, T); float distance(T, T);
// A scalar spreads to fit a vector.
#define WITH_SCALARS(T) \
    T min(T, float); T max(T, float); T clamp(T, float, float); T step(float, T); T lerp(T, T, float);
FOR_FLOATS(OF_ANY_NUMBER)
FOR_INTS(OF_ANY_NUMBER)
FOR_FLOATS(OF_FLOATS)
WITH_SCALARS(float2) WITH_SCALARS(float3) WITH_SCALARS(float4)
float3 cross(float3, float3);
uint asuint(float);
float asfloat(uint);
uint f32tof16(float);
float f16tof32(uint);

struct Texture2D {
    int id;
};
struct SamplerState {};
float4 Texture2DSample(Texture2D map, SamplerState state, float2 uv);
float4 Texture2DSampleLevel(Texture2D map, SamplerState state, float2 uv, float level);

// A matrix is its rows.
struct FMaterialVertexParameters {
    float3 TangentToWorld[3];
};
struct FMaterialPixelParameters {
    float3 TangentToWorld[3];
};

struct ViewState {
    float3 ViewRight;
    float3 ViewUp;
    float3 ViewForward;
    float3 DirectionalLightDirection;
    float4 ViewToClip[4];
    float GameTime;
    float PreExposure;
    float OneOverPreExposure;
};
static ViewState View;
static ViewState ResolvedView;

// An input that is wired to a scene texture. The engine replaces its `.ID` in the text.
struct SceneTextureInput {
    int ID;
};
float2 ViewportUVToSceneTextureUV(float2 uv, int id);
float2 ClampSceneTextureUV(float2 uv, int id);
float4 SceneTextureLookup(float2 uv, int id, bool isFiltered);
