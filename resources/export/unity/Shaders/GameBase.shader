// Takes the place of a game's own shaders, and keeps their materials, to tell the screen chain their base colour.
Shader "Hidden/Celsmith/{{Look}}/GameBase"
{
    Properties
    {
        _BaseMap ("Base Map", 2D) = "white" {}
        _BaseColor ("Base Colour", Color) = (0, 0, 0, 0)
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }

        HLSLINCLUDE
        #pragma target 4.5
        #include "Common.hlsl"

        TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);
        CBUFFER_START(UnityPerMaterial)
            float4 _BaseMap_ST;
            float4 _BaseColor;
        CBUFFER_END

        struct Attributes {
            float3 position : POSITION;
            float2 uv : TEXCOORD0;
            UNITY_VERTEX_INPUT_INSTANCE_ID
        };

        struct Varyings {
            float4 positionCS : SV_POSITION;
            float2 uv : TEXCOORD0;
        };

        Varyings baseVertex(Attributes vertex) {
            UNITY_SETUP_INSTANCE_ID(vertex);
            Varyings output;
            output.positionCS = TransformObjectToHClip(vertex.position);
            output.uv = vertex.uv * _BaseMap_ST.xy + _BaseMap_ST.zw;
            return output;
        }

        float4 baseFragment(Varyings input) : SV_Target {
            float4 base = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv) * _BaseColor;
            // Only where the camera shows this surface, which also makes the material's own cutout.
            float shown = depthInPicture(input.positionCS);
            clip(DEPTH_SLACK * shown - abs(eyeDepth(input.positionCS.z) - shown));
            return base;
        }
        ENDHLSL

        Pass
        {
            Cull Off
            HLSLPROGRAM
            #pragma vertex baseVertex
            #pragma fragment baseFragment
            #pragma multi_compile_instancing
            ENDHLSL
        }
    }
}
