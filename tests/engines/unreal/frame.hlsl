// The bodies of what custom_expression.hlsl declares, and a deferred frame round our materials, for drawing.py.
void defineTexture(int id, int width, int height) __asm__("defineTexture");
void storeTexel(int id, int x, int y, float r, float g, float b, float a) __asm__("storeTexel");
float sampleChannel(int id, float u, float v, int isFiltered, int channel) __asm__("sampleChannel");
uint bitsOfHalf(float value) __asm__("bitsOfHalf");
float halfOfBits(uint bits) __asm__("halfOfBits");

#define BUILT_IN(T, name) T name(T x) { return __builtin_elementwise_##name(x); }
#define BODIES_OF_ANY_NUMBER(T) \
    BUILT_IN(T, abs) \
    T min(T a, T b) { return __builtin_elementwise_min(a, b); } \
    T max(T a, T b) { return __builtin_elementwise_max(a, b); } \
    T clamp(T x, T low, T high) { return min(max(x, low), high); }
#define BODIES_OF_FLOATS(T) \
    BUILT_IN(T, floor) BUILT_IN(T, ceil) BUILT_IN(T, sqrt) BUILT_IN(T, exp) BUILT_IN(T, exp2) BUILT_IN(T, log) \
    BUILT_IN(T, log2) BUILT_IN(T, sin) BUILT_IN(T, cos) BUILT_IN(T, tan) BUILT_IN(T, asin) BUILT_IN(T, acos) \
    T round(T x) { return __builtin_elementwise_roundeven(x); } \
    T pow(T x, T y) { return __builtin_elementwise_pow(x, y); } \
    T frac(T x) { return x - floor(x); } \
    T step(T edge, T x) { return abs((T)(x >= edge)); } \
    T sign(T x) { return step((T)0.0, x) - step(x, (T)0.0); } \
    T degrees(T x) { return x * 57.29578; } \
    T radians(T x) { return x / 57.29578; } \
    T lerp(T a, T b, T t) { return a + (b - a) * t; } \
    float dot(T a, T b) { return sumOf(a * b); } \
    float length(T x) { return sqrt(dot(x, x)); } \
    float distance(T a, T b) { return length(a - b); } \
    T normalize(T x) { return x / length(x); } \
    T reflect(T x, T normal) { return x - 2.0 * dot(x, normal) * normal; } \
    T smoothstep(T low, T high, T x) { T t = clamp((x - low) / (high - low), (T)0.0, (T)1.0); return t * t * (3.0 - 2.0 * t); }
#define BODIES_WITH_SCALARS(T) \
    T min(T a, float b) { return min(a, (T)b); } \
    T max(T a, float b) { return max(a, (T)b); } \
    T clamp(T x, float low, float high) { return clamp(x, (T)low, (T)high); } \
    T step(float edge, T x) { return step((T)edge, x); } \
    T lerp(T a, T b, float t) { return lerp(a, b, (T)t); }

float sumOf(float x) { return x; }
float sumOf(float2 v) { return v.x + v.y; }
float sumOf(float3 v) { return v.x + v.y + v.z; }
float sumOf(float4 v) { return v.x + v.y + v.z + v.w; }
FOR_FLOATS(BODIES_OF_ANY_NUMBER)
FOR_INTS(BODIES_OF_ANY_NUMBER)
FOR_FLOATS(BODIES_OF_FLOATS)
BODIES_WITH_SCALARS(float2) BODIES_WITH_SCALARS(float3) BODIES_WITH_SCALARS(float4)
float3 cross(float3 a, float3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
uint asuint(float x) { return __builtin_bit_cast(uint, x); }
float asfloat(uint bits) { return __builtin_bit_cast(float, bits); }
uint f32tof16(float x) { return bitsOfHalf(x); }
float f16tof32(uint bits) { return halfOfBits(bits); }

float4 sampleTexture(int id, float2 uv, bool isFiltered) {
    float4 texel;
    for (int channel = 0; channel < 4; ++channel) {
        texel[channel] = sampleChannel(id, uv.x, uv.y, isFiltered, channel);
    }
    return texel;
}

// The files that textures.c reads: our geometry buffer as depth and normal, its ids, and the depths from the sun.
static const int geometryFile = -1;
static const int idFile = -2;
static const int shadowFile = -3;

float4 Texture2DSampleLevel(Texture2D map, SamplerState state, float2 uv, float level) { return sampleTexture(map.id, uv, false); }
float4 Texture2DSample(Texture2D map, SamplerState state, float2 uv) { return sampleTexture(map.id, uv, false); }

// The view is the middle of a larger texture.
float2 ViewportUVToSceneTextureUV(float2 uv, int id) { return 0.25 + 0.5 * uv; }
float2 ClampSceneTextureUV(float2 uv, int id) { return clamp(uv, 0.25, 0.75); }
float4 SceneTextureLookup(float2 uv, int id, bool isFiltered) { return sampleTexture(id, 2.0 * uv - 0.5, isFiltered); }

void store(int id, int2 pixel, float4 texel) { storeTexel(id, pixel.x, pixel.y, texel.r, texel.g, texel.b, texel.a); }

// Scene colour, and so a User Scene Texture, under Substrate.
void storeHalves(int id, int2 pixel, float3 color, float alpha) {
    float4 texel = float4(max(color, 0.0), clamp(alpha, 0.0, 1.0));
    for (int channel = 0; channel < 4; ++channel) {
        texel[channel] = f16tof32(f32tof16(texel[channel]));
    }
    store(id, pixel, texel);
}

void storeBytes(int id, int2 pixel, float value) { store(id, pixel, round(255.0 * value) / 255.0); }

float3 positionAt(float2 uv, float depth, float3 eye) {
    float2 across = (2.0 * uv - 1.0) / float2(View.ViewToClip[0][0], -View.ViewToClip[1][1]);
    across *= View.ViewToClip[3][3] > 0.5 ? 1.0 : depth;
    return eye + View.ViewForward * depth + View.ViewRight * across.x + View.ViewUp * across.y;
}

#define FOR_PIXELS(width, height) \
    for (int i = 0; i < (width) * (height); ++i) { \
        int2 pixel = int2(i % (width), i / (width)); \
        float2 uv = (float2(pixel) + 0.5) / float2(width, height); \
        FMaterialPixelParameters Parameters;
