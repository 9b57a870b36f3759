// A Celsmith material. Its values are in the matching file under Materials.
Shader "Celsmith/{{Look}}/{{shader_name}}"
{
    Properties
    {
{{properties}}    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "{{queue}}" }
        Cull {{cull}}
        ZWrite {{z_write}}
        Blend {{blend}}

        HLSLINCLUDE
        #pragma target 4.5
{{defines}}        #include "Mesh.hlsl"

{{uniforms}}
{{code}}
        #include "MeshPasses.hlsl"
        ENDHLSL
{{passes}}    }
}
