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
    return shade(input, isFront ? 1.0 : -1.0).buffers.scene;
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

Buffers toBuffers(Varyings input, Shaded shaded) {
    // Where one of the game's own objects stands in front, the chain sees nothing.
    float stored = SampleSceneDepth(GetNormalizedScreenSpaceUV(input.positionCS));
    float nearest = unity_OrthoParams.w > 0.5 ? LinearDepthToEyeDepth(stored) : LinearEyeDepth(stored, _ZBufferParams);
    clip(nearest - 0.99 * shaded.depth);
    return shaded.buffers;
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
    return shadeHull(input, -1.0).buffers.scene;
}

Buffers hullBuffers(Varyings input) {
    return toBuffers(input, shadeHull(input, -1.0));
}
#endif
