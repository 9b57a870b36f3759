using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>Tells the materials the style of each light, in the order in which URP hands them the lights.</summary>
    class LightStylePass : ScriptableRenderPass
    {
        class Data
        {
            public Vector4[] styles;
        }

        static readonly int StylesId = Shader.PropertyToID("{{look}}_light_styles");
        static readonly Dictionary<Light, CelsmithLight> Styled = new Dictionary<Light, CelsmithLight>();
        static readonly LightStylePass Only = new LightStylePass { renderPassEvent = RenderPassEvent.BeforeRenderingPrePasses };

        readonly Vector4[] styles = new Vector4[2 * (UniversalRenderPipeline.maxVisibleAdditionalLights + 1)];

        // The pass adds itself, so that materials need no renderer feature.
        public static void Add(Light light, CelsmithLight style)
        {
            if (Styled.Count == 0)
            {
                RenderPipelineManager.beginCameraRendering += Enqueue;
            }
            Styled[light] = style;
        }

        public static void Remove(Light light)
        {
            if (Styled.Remove(light) && Styled.Count == 0)
            {
                RenderPipelineManager.beginCameraRendering -= Enqueue;
                Shader.SetGlobalVectorArray(StylesId, new Vector4[Only.styles.Length]);
            }
        }

        static void Enqueue(ScriptableRenderContext context, Camera camera)
        {
            if (UniversalRenderPipeline.asset != null)
            {
                ScriptableRenderer renderer = camera.TryGetComponent(out UniversalAdditionalCameraData data)
                    ? data.scriptableRenderer
                    : UniversalRenderPipeline.asset.scriptableRenderer;
                renderer?.EnqueuePass(Only);
            }
        }

        public override void RecordRenderGraph(RenderGraph graph, ContextContainer frameData)
        {
            UniversalLightData lights = frameData.Get<UniversalLightData>();
            Array.Clear(styles, 0, styles.Length);
            int next = 1;
            for (int i = 0; i < lights.visibleLights.Length; ++i)
            {
                int slot = i == lights.mainLightIndex ? 0 : next++;
                Light light = lights.visibleLights[i].light;
                if (2 * slot < styles.Length && light != null && Styled.TryGetValue(light, out CelsmithLight style))
                {
                    (styles[2 * slot], styles[2 * slot + 1]) = style.Pack(light);
                }
            }
            using IUnsafeRenderGraphBuilder builder = graph.AddUnsafePass("Celsmith light styles", out Data data);
            data.styles = styles;
            builder.AllowPassCulling(false);
            builder.AllowGlobalStateModification(true);
            builder.SetRenderFunc(static (Data pass, UnsafeGraphContext context) => context.cmd.SetGlobalVectorArray(StylesId, pass.styles));
        }
    }
}
