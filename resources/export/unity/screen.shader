// A Celsmith screen chain. ScreenChain.cs runs its passes in order.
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
        #include "Screen.hlsl"

{{uniforms}}        ENDHLSL
{{passes}}
        // Lays the chain's picture over whatever shows behind the look's own surfaces.
        Pass
        {
            Name "finish"
            HLSLPROGRAM
            #pragma vertex screenVertex
            #pragma fragment finishFragment
            Texture2D camera_color;
            Texture2D scene_buffer;
            Texture2D picture;

            float4 finishFragment(Corner corner) : SV_Target {
                int2 pixel = int2(corner.pixel);
                float4 before = texelFetch(scene_buffer, pixel, 0);
                float4 after = saturate(texelFetch(picture, pixel, 0));
                float3 behind = max(texelFetch(camera_color, pixel, 0).rgb - before.rgb, 0.0) / max(1.0 - before.a, 0.01);
                return float4(after.rgb + behind * (1.0 - after.a), 1.0);
            }
            ENDHLSL
        }
    }
}
