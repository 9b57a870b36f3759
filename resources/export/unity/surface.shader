// A Celsmith material. Its values are in the matching files under Materials.
Shader "Celsmith/{{Look}}/{{shader_name}}"
{
    Properties
    {
{{properties}}    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "{{queue}}" }

        HLSLINCLUDE
        #pragma target 4.5
{{defines}}        #include "Mesh.hlsl"

{{uniforms}}
{{code}}
        #include "MeshPasses.hlsl"
        ENDHLSL
{{passes}}    }
}
