// The Celsmith background: a skybox that stays fixed to the screen.
Shader "Celsmith/{{Look}}/{{shader_name}}"
{
    Properties
    {
{{properties}}    }

    SubShader
    {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off

        HLSLINCLUDE
        #pragma target 4.5
        #include "Mesh.hlsl"

{{uniforms}}
        float4 backgroundVertex(float3 position : POSITION) : SV_POSITION {
            return TransformObjectToHClip(position);
        }

{{code}}        ENDHLSL

        Pass
        {
            HLSLPROGRAM
            #pragma vertex backgroundVertex
            #pragma fragment backgroundFragment
            ENDHLSL
        }
    }
}
