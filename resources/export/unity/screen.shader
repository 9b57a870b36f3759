// A Celsmith screen chain. ChainPass.cs runs its passes in order.
Shader "Celsmith/{{Look}}/{{shader_name}}"
{
    Properties
    {
{{properties}}    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        ZTest Always
        ZWrite Off

        HLSLINCLUDE
        #pragma target 4.5
{{defines}}        #include "Screen.hlsl"

{{uniforms}}        ENDHLSL

        Pass
        {
            Name "gather"
            HLSLPROGRAM
            #pragma vertex screenVertex
            #pragma fragment gatherFragment
            #pragma multi_compile_fog
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #include "Gather.hlsl"
            ENDHLSL
        }
{{passes}}    }
}
