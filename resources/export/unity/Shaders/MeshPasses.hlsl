// The entry points of a Celsmith material's passes. They call the `shade` of the shader that includes them.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"

Varyings posedVertex(Attributes vertex) {
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(vertex);
    UNITY_TRANSFER_INSTANCE_ID(vertex, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    output.position = TransformObjectToWorld(vertex.position);
    output.normal = TransformObjectToWorldNormal(vertex.normal);
    // Mirroring turns a tangent's handedness.
    output.tangent = float4(TransformObjectToWorldDir(vertex.tangent.xyz), -vertex.tangent.w * GetOddNegativeScale());
    output.uv = float4(gltfUv(vertex.firstUv), gltfUv(vertex.secondUv));
    output.color = vertex.color;
    output.objectPosition = mirrored(vertex.position) * objectScale();
    output.objectNormal = mirrored(vertex.normal);
    output.positionCS = TransformWorldToHClip(output.position);
#ifdef IS_GROUND
    // Farthest: behind the outlines of what stands here.
    output.positionCS.z = output.positionCS.w * lerp(UNITY_RAW_FAR_CLIP_VALUE, UNITY_NEAR_CLIP_VALUE, 1e-6);
#endif
    return output;
}

Varyings surfaceVertex(Attributes vertex) {
    Varyings output = posedVertex(vertex);
#ifdef MOVES_VERTICES
    moveVertex(vertex, output);
#endif
    return output;
}

Shaded surfaceAt(Varyings input, bool isFront) {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    return shade(input, isFront ? 1.0 : -1.0);
}

float4 fogged(Shaded shaded) {
    return withGameFog(shaded.scene, unity_FogColor.rgb, urpFogAmount(shaded.depth));
}

float4 asUrpNormal(Shaded shaded) {
    float3 normal = mirrored(shaded.normal);
#ifdef _GBUFFER_NORMALS_OCT
    return float4(PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5)), 0.0);
#else
    return float4(normal, 0.0);
#endif
}

// ChainBuffers.cs sets this: which export's ids the chain's tables hold, and the id of the game's own objects.
float4 {{look}}_ids;

struct Buffers {
    float4 geometry : SV_Target0;
    float4 base : SV_Target1;
    float4 light : SV_Target2;
};

Buffers toBuffers(Varyings input, Shaded shaded) {
    // One of the game's own objects may stand in front.
    clip(depthInPicture(input.positionCS) - (1.0 - DEPTH_SLACK) * shaded.depth);
    Buffers buffers;
    buffers.geometry = shaded.geometry;
    buffers.geometry.y = id_owner == {{look}}_ids.x ? shaded.geometry.y : sign(shaded.geometry.y) * {{look}}_ids.y;
    buffers.base = shaded.base;
    buffers.light = shaded.light;
    return buffers;
}

float4 surfaceFragment(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    return fogged(surfaceAt(input, isFront));
}

// All that remains of `shade` here is its cutout.
float4 depthFragment(Varyings input) : SV_Target {
    surfaceAt(input, true);
    return input.positionCS.z;
}

float4 surfaceNormal(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    return asUrpNormal(surfaceAt(input, isFront));
}

float4 surfaceGeometry(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    return toBuffers(input, surfaceAt(input, isFront)).geometry;
}

Buffers surfaceBuffers(Varyings input, bool isFront : SV_IsFrontFace) {
    return toBuffers(input, surfaceAt(input, isFront));
}

float3 _LightDirection;
float3 _LightPosition;

Varyings shadowVertex(Attributes vertex) {
    Varyings output = surfaceVertex(vertex);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toLight = normalize(_LightPosition - output.position);
#else
    float3 toLight = _LightDirection;
#endif
    float3 biased = ApplyShadowBias(output.position, output.normal, toLight);
    output.positionCS = ApplyShadowClamping(TransformWorldToHClip(biased));
    return output;
}

struct Motion {
    float4 now : TEXCOORD8;
    float4 before : TEXCOORD9;
    Varyings surface;
};

Motion motionVertex(Attributes vertex) {
    Motion output;
    output.surface = surfaceVertex(vertex);
    float3 posed = TransformObjectToWorld(vertex.position);
    float3 earlier = unity_MotionVectorsParams.x == 1.0 ? vertex.skinnedBefore : vertex.position;
    output.now = mul(_NonJitteredViewProjMatrix, float4(posed, 1.0));
    output.before = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, float4(earlier, 1.0)));
    return output;
}

float4 motionFragment(Motion input) : SV_Target {
    surfaceAt(input.surface, true);
    return float4(CalcNdcMotionVectorFromCsPositions(input.now, input.before), 0.0, 0.0);
}

#ifdef HAS_HULL
Varyings hullVertex(Attributes vertex) {
    Varyings output = posedVertex(vertex);
    float3 moved = hullViewPosition(vertex, output);
    output.positionCS = TransformWViewToHClip(moved);
    return output;
}

Shaded hullAt(Varyings input) {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    Shaded shaded = shadeHull(input, -1.0);
    // Where it is drawn, and not where the surface under it is.
    shaded.depth = eyeDepth(input.positionCS.z);
    return shaded;
}

float4 hullFragment(Varyings input) : SV_Target {
    return fogged(hullAt(input));
}

float4 hullNormalFragment(Varyings input) : SV_Target {
    return asUrpNormal(hullAt(input));
}

float4 hullGeometry(Varyings input) : SV_Target {
    return toBuffers(input, hullAt(input)).geometry;
}

Buffers hullBuffers(Varyings input) {
    return toBuffers(input, hullAt(input));
}
#endif

#ifdef IS_GROUND
// ChainBuffers.cs sets this to 1 for a camera whose chain has drawn the ground.
float4 {{look}}_ground_is_drawn;

float4 groundFragment(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    return fogged(surfaceAt(input, isFront)) * (1.0 - {{look}}_ground_is_drawn.x);
}

struct GroundBuffers {
    float4 scene : SV_Target0;
    float4 geometry : SV_Target1;
    float4 base : SV_Target2;
    float4 light : SV_Target3;
};

GroundBuffers groundBuffers(Varyings input, bool isFront : SV_IsFrontFace) {
    Shaded shaded = surfaceAt(input, isFront);
    clip(-depthInPicture(input.positionCS));
    GroundBuffers buffers;
#ifdef CHAIN_ADDS_FOG
    buffers.scene = shaded.scene;
#else
    buffers.scene = fogged(shaded);
#endif
    buffers.geometry = shaded.geometry;
    buffers.base = shaded.base;
    buffers.light = shaded.light;
    return buffers;
}
#endif
