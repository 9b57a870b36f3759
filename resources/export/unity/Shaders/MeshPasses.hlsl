// The entry points of a Celsmith material's passes. They call the `shade` of the shader that includes them.

Varyings surfaceVertex(Attributes vertex) {
    Varyings output;
    output.position = TransformObjectToWorld(vertex.position);
    output.normal = TransformObjectToWorldNormal(vertex.normal);
    output.tangent = float4(TransformObjectToWorldDir(vertex.tangent.xyz), vertex.tangent.w * GetOddNegativeScale());
    output.uv = float4(gltfUv(vertex.firstUv), gltfUv(vertex.secondUv));
    output.color = vertex.color;
    output.objectPosition = mirrored(vertex.position) * objectScale();
    output.overfill = 0.0;
    output.objectNormal = mirrored(vertex.normal);
    output.positionCS = TransformWorldToHClip(output.position);
#ifdef IS_BACKDROP
    // Farthest: behind the outlines of what stands here.
    output.positionCS.z = output.positionCS.w * lerp(UNITY_RAW_FAR_CLIP_VALUE, UNITY_NEAR_CLIP_VALUE, 1e-6);
#endif
    return output;
}

float4 surfaceFragment(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    Shaded shaded = shade(input, isFront ? 1.0 : -1.0);
    return float4(max(shaded.color, 0.0), 1.0) * shaded.alpha;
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

// All that remains of `shade` here is its cutout.
float4 depthFragment(Varyings input) : SV_Target {
    shade(input, 1.0);
    return input.positionCS.z;
}

float4 normalFragment(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
    float3 normal = mirrored(shade(input, isFront ? 1.0 : -1.0).normal);
#ifdef _GBUFFER_NORMALS_OCT
    return float4(PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5)), 0.0);
#else
    return float4(normal, 0.0);
#endif
}

// What the screen chain reads.
struct Buffers {
    float4 scene : SV_Target0;
    float4 base : SV_Target1;
    float4 light : SV_Target2;
    float4 geometry : SV_Target3;
};

Buffers toBuffers(Varyings input, Shaded shaded) {
    // Where one of the game's own objects stands in front, the chain sees nothing.
    float stored = SampleSceneDepth(GetNormalizedScreenSpaceUV(input.positionCS));
    float nearest = unity_OrthoParams.w > 0.5 ? LinearDepthToEyeDepth(stored) : LinearEyeDepth(stored, _ZBufferParams);
    clip(nearest - 0.99 * shaded.geometry.x);

    Buffers buffers;
    buffers.scene = float4(max(shaded.color, 0.0), 1.0) * shaded.alpha;
    buffers.base = float4(shaded.base, 1.0) * shaded.alpha;
    buffers.light = float4(shaded.light, 1.0) * shaded.alpha;
    buffers.geometry = float4(shaded.geometry, 1.0) * (shaded.geometry.y == 0.0 ? 0.0 : 1.0);
    return buffers;
}

Buffers surfaceBuffers(Varyings input, bool isFront : SV_IsFrontFace) {
    return toBuffers(input, shade(input, isFront ? 1.0 : -1.0));
}

#ifdef HAS_HULL
Varyings hullVertex(Attributes vertex) {
    Varyings output = surfaceVertex(vertex);
    float3 moved = hullViewPosition(vertex, output);
    output.positionCS = TransformWViewToHClip(moved);
    return output;
}

float4 hullFragment(Varyings input) : SV_Target {
    return float4(shadeHull(input).color, 1.0);
}

Buffers hullBuffers(Varyings input) {
    return toBuffers(input, shadeHull(input));
}
#endif
