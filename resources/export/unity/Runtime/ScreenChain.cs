using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>Draws the look's materials once more, into the buffers that the chain reads, and runs its passes.</summary>
    class ScreenChain : ScriptableRenderPass, IDisposable
    {
        [Serializable]
        class Step
        {
            public string name;
            public int shrink;
            public bool isExact;
            public string[] reads;
        }

        [Serializable]
        class SurfaceBuffer
        {
            public string name;
            public bool isExact;
        }

        [Serializable]
        class Table
        {
            public string name;
            public float[] numbers;
        }

        [Serializable]
        class Plan
        {
            public SurfaceBuffer[] buffers;
            public Step[] passes;
            public Table[] tables;
            public float[] centre;
            public float[] focus;
            public float radius;
        }

        class BufferData
        {
            public RendererListHandle[] lists;
        }

        class StepData
        {
            public Material material;
            public int pass;
            public MaterialPropertyBlock values;
            public (string name, TextureHandle texture)[] reads;
        }

        public Transform model;

        readonly Material material;
        readonly Plan plan;
        readonly Dictionary<string, Texture2D> tables;

        public ScreenChain(Material material, string planJson)
        {
            this.material = material;
            plan = JsonUtility.FromJson<Plan>(planJson);
            tables = plan.tables.ToDictionary(it => it.name, it => MakeTable(it.numbers));
            renderPassEvent = RenderPassEvent.BeforeRenderingPostProcessing;
            requiresIntermediateTexture = true;
            ConfigureInput(ScriptableRenderPassInput.Depth);
        }

        public void Dispose()
        {
            foreach (Texture2D table in tables.Values)
            {
                CoreUtils.Destroy(table);
            }
        }

        // 1024 texels to a row, with the first row at the top.
        static Texture2D MakeTable(float[] numbers)
        {
            const int rowLength = 4096;
            int rows = (numbers.Length + rowLength - 1) / rowLength;
            var texels = new float[rows * rowLength];
            for (int i = 0; i < numbers.Length; ++i)
            {
                texels[(rows - 1 - i / rowLength) * rowLength + i % rowLength] = numbers[i];
            }
            var table = new Texture2D(rowLength / 4, rows, TextureFormat.RGBAFloat, false, true) { hideFlags = HideFlags.DontSave };
            table.SetPixelData(texels, 0);
            table.Apply();
            return table;
        }

        static TextureHandle MakeBuffer(RenderGraph graph, string name, Vector2Int size, bool isExact)
        {
            return graph.CreateTexture(new TextureDesc(size.x, size.y)
            {
                name = name,
                format = isExact ? GraphicsFormat.R32G32B32A32_SFloat : GraphicsFormat.R16G16B16A16_SFloat,
                clearBuffer = true,
                clearColor = Color.clear,
            });
        }

        public override void RecordRenderGraph(RenderGraph graph, ContextContainer frameData)
        {
            UniversalResourceData resources = frameData.Get<UniversalResourceData>();
            UniversalCameraData cameraData = frameData.Get<UniversalCameraData>();
            var size = new Vector2Int(cameraData.cameraTargetDescriptor.width, cameraData.cameraTargetDescriptor.height);
            Dictionary<string, TextureHandle> textures =
                plan.buffers.ToDictionary(it => it.name + "_buffer", it => MakeBuffer(graph, it.name, size, it.isExact));
            DrawBuffers(graph, frameData, textures, size);

            Dictionary<string, Vector4> frame = FrameConstants(cameraData.camera, size);
            for (int pass = 0; pass < plan.passes.Length; ++pass)
            {
                Step step = plan.passes[pass];
                Vector2Int small = Vector2Int.CeilToInt((Vector2)size / step.shrink);
                textures[step.name] = MakeBuffer(graph, step.name, small, step.isExact);
                Run(graph, pass, step.reads, textures, textures[step.name], small, frame);
            }

            textures["camera_color"] = resources.activeColorTexture;
            TextureDesc finished = graph.GetTextureDesc(resources.activeColorTexture);
            finished.name = "Celsmith picture";
            TextureHandle target = graph.CreateTexture(finished);
            Run(graph, plan.passes.Length, new[] { "camera_color", "scene_buffer", "picture" }, textures, target, size, frame);
            resources.cameraColor = target;
        }

        void DrawBuffers(RenderGraph graph, ContextContainer frameData, Dictionary<string, TextureHandle> textures, Vector2Int size)
        {
            UniversalRenderingData rendering = frameData.Get<UniversalRenderingData>();
            RendererListHandle ListOf(string lightMode, RenderQueueRange queues, SortingCriteria order)
            {
                DrawingSettings drawing = RenderingUtils.CreateDrawingSettings(new ShaderTagId(lightMode), rendering,
                    frameData.Get<UniversalCameraData>(), frameData.Get<UniversalLightData>(), order);
                return graph.CreateRendererList(new RendererListParams(rendering.cullResults, drawing, new FilteringSettings(queues)));
            }

            using IRasterRenderGraphBuilder builder = graph.AddRasterRenderPass("Celsmith buffers", out BufferData data);
            data.lists = new[]
            {
                ListOf("{{Look}}_Surface", RenderQueueRange.opaque, SortingCriteria.CommonOpaque),
                ListOf("{{Look}}_Hull", RenderQueueRange.all, SortingCriteria.CommonOpaque),
                ListOf("{{Look}}_Surface", RenderQueueRange.transparent, SortingCriteria.CommonTransparent),
            };
            foreach (RendererListHandle list in data.lists)
            {
                builder.UseRendererList(list);
            }
            for (int slot = 0; slot < plan.buffers.Length; ++slot)
            {
                builder.SetRenderAttachment(textures[plan.buffers[slot].name + "_buffer"], slot);
            }
            var depth = new TextureDesc(size.x, size.y) { name = "Celsmith depth", format = GraphicsFormat.D32_SFloat, clearBuffer = true };
            builder.SetRenderAttachmentDepth(graph.CreateTexture(depth), AccessFlags.ReadWrite);
            builder.UseTexture(frameData.Get<UniversalResourceData>().cameraDepthTexture);
            builder.UseAllGlobalTextures(true);
            builder.SetRenderFunc(static (BufferData pass, RasterGraphContext context) =>
            {
                foreach (RendererListHandle list in pass.lists)
                {
                    context.cmd.DrawRendererList(list);
                }
            });
        }

        void Run(RenderGraph graph, int pass, string[] reads, Dictionary<string, TextureHandle> textures, TextureHandle target,
            Vector2Int size, Dictionary<string, Vector4> frame)
        {
            using IRasterRenderGraphBuilder builder = graph.AddRasterRenderPass("Celsmith screen chain", out StepData data);
            data.material = material;
            data.pass = pass;
            data.values = new MaterialPropertyBlock();
            foreach (KeyValuePair<string, Vector4> constant in frame)
            {
                data.values.SetVector("frame_" + constant.Key, constant.Value);
            }
            data.values.SetVector("target_size", (Vector2)size);
            foreach (string name in reads.Where(tables.ContainsKey))
            {
                data.values.SetTexture(name, tables[name]);
            }
            data.reads = reads.Where(textures.ContainsKey).Select(name => (name, textures[name])).ToArray();
            foreach ((string _, TextureHandle texture) in data.reads)
            {
                builder.UseTexture(texture);
            }
            builder.SetRenderAttachment(target, 0);
            builder.SetRenderFunc(static (StepData step, RasterGraphContext context) =>
            {
                foreach ((string name, TextureHandle texture) in step.reads)
                {
                    step.values.SetTexture(name, texture);
                }
                context.cmd.DrawProcedural(Matrix4x4.identity, step.material, step.pass, MeshTopology.Triangles, 3, 1, step.values);
            });
        }

        Dictionary<string, Vector4> FrameConstants(Camera camera, Vector2Int size)
        {
            // Of a point of the model, in glTF's space.
            float DepthOf(float[] point) => Vector3.Dot(
                model.TransformPoint(new Vector3(-point[0], point[1], point[2])) - camera.transform.position, camera.transform.forward);
            return new Dictionary<string, Vector4>
            {
{{frame_constants}}            };
        }
    }
}
