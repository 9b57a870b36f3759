using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>Makes the chain's buffers, runs its passes, and writes the last one's picture over the camera's.</summary>
    class ChainPass : ScriptableRenderPass
    {
        class Data
        {
            public Material material;
            public int pass;
            public Vector4 size;
            public MaterialPropertyBlock values;
            public readonly List<(string, TextureHandle)> reads = new List<(string, TextureHandle)>();
        }

        // In the order of the targets of Gather.hlsl.
        static readonly string[] BufferNames = { "behind_buffer", "scene_buffer", "geometry_buffer", "base_buffer", "light_buffer" };
        const int Scene = 1;
        const int Geometry = 2;
        static readonly string[] GatherReads = { "camera_color", "game_base", "untouched_depth" };

        readonly TextureHandle[] targets = new TextureHandle[BufferNames.Length];
        readonly Dictionary<string, TextureHandle> textures = new Dictionary<string, TextureHandle>();
        MaterialPropertyBlock values;
        ScreenLook look;
        ScreenLook.Chain chain;
        Material material;
        int layers;
        bool isMasked;

        public ChainPass()
        {
            renderPassEvent = RenderPassEvent.BeforeRenderingTransparents;
            requiresIntermediateTexture = true;
        }

        public void Prepare(ScreenLook look, ScreenLook.Chain chain, Material material, int layers, Camera camera)
        {
            (this.look, this.chain, this.material, this.layers) = (look, chain, material, layers);
            isMasked = (camera.cullingMask & ~layers) != 0;
            // With normals, URP's depth comes from a draw with one sample a pixel, as ours do, and so they agree at edges.
            bool needsNormals = chain.readsGeometry || isMasked;
            ConfigureInput(ScriptableRenderPassInput.Depth | (needsNormals ? ScriptableRenderPassInput.Normal : ScriptableRenderPassInput.None));
        }

        public override void RecordRenderGraph(RenderGraph graph, ContextContainer frameData)
        {
            UniversalResourceData resources = frameData.Get<UniversalResourceData>();
            var buffers = new ChainBuffers(graph, frameData, layers);
            SetValues(frameData.Get<UniversalCameraData>().camera, buffers.Size);
            textures.Clear();
            MakeBuffers(graph, resources, buffers);
            for (int i = 0; i < chain.passes.Length; ++i)
            {
                ScreenLook.Step step = chain.passes[i];
                bool isLast = i == chain.passes.Length - 1;
                TextureHandle target = isLast ? resources.activeColorTexture : buffers.Make(step.name, step.isExact, step.shrink);
                using IRasterRenderGraphBuilder builder = Begin(graph, step.name, i + 1, step.reads, buffers.Shrunk(step.shrink));
                builder.SetRenderAttachment(target, 0, isLast ? AccessFlags.ReadWrite : AccessFlags.WriteAll);
                textures[step.name] = target;
            }
        }

        void MakeBuffers(RenderGraph graph, UniversalResourceData resources, ChainBuffers buffers)
        {
            textures["camera_color"] = resources.activeColorTexture;
            if (isMasked)
            {
                textures["untouched_depth"] = buffers.DrawUntouched();
            }
            if (chain.readsLight)
            {
                textures["game_base"] = buffers.DrawGameBase(look.gameBase);
            }
            int count = chain.readsLight ? BufferNames.Length : (chain.readsGeometry ? Geometry : Scene) + 1;
            for (int i = 0; i < count; ++i)
            {
                textures[BufferNames[i]] = targets[i] = buffers.Make(BufferNames[i], i == Geometry);
            }
            using (IRasterRenderGraphBuilder builder = Begin(graph, "Celsmith gather", 0, GatherReads, buffers.Size))
            {
                builder.UseTexture(resources.cameraDepthTexture);
                if (chain.readsGeometry)
                {
                    builder.UseTexture(resources.cameraNormalsTexture);
                }
                builder.UseAllGlobalTextures(true);
                for (int i = 0; i < count; ++i)
                {
                    builder.SetRenderAttachment(targets[i], i, AccessFlags.WriteAll);
                }
            }
            if (CelsmithRig.Present != null)
            {
                buffers.DrawGround(targets, Scene, count);
            }
            if (chain.readsGeometry)
            {
                buffers.DrawOwn(targets, Geometry, count, new Vector4(look.idOwner, chain.gameId, 0, 0));
            }
        }

        IRasterRenderGraphBuilder Begin(RenderGraph graph, string name, int pass, string[] reads, Vector2Int size)
        {
            IRasterRenderGraphBuilder builder = graph.AddRasterRenderPass(name, out Data data);
            (data.material, data.pass, data.values, data.size) = (material, pass, values, new Vector4(size.x, size.y, 0, 0));
            data.reads.Clear();
            foreach (string read in reads)
            {
                if (textures.TryGetValue(read, out TextureHandle texture))
                {
                    builder.UseTexture(texture);
                    data.reads.Add((read, texture));
                }
            }
            builder.SetRenderFunc(static (Data step, RasterGraphContext context) =>
            {
                step.values.SetVector("target_size", step.size);
                foreach ((string read, TextureHandle texture) in step.reads)
                {
                    step.values.SetTexture(read, texture);
                }
                context.cmd.DrawProcedural(Matrix4x4.identity, step.material, step.pass, MeshTopology.Triangles, 3, 1, step.values);
            });
            return builder;
        }

        void SetValues(Camera camera, Vector2Int size)
        {
            Transform subject = CelsmithScreen.Subject != null || CelsmithRig.Present == null ? CelsmithScreen.Subject : CelsmithRig.Present.transform;
            float DepthOf(Vector3 point) => subject == null
                ? chain.distance
                : Vector3.Dot(subject.TransformPoint(point) - camera.transform.position, camera.transform.forward);
            void Set(string name, Vector4 value) => values.SetVector(name, value);

            values ??= new MaterialPropertyBlock();
            values.Clear();
            foreach (ScreenLook.Table table in chain.tables)
            {
                values.SetTexture(table.name, table.texels);
            }
            Set("gather_settings", new Vector4(chain.gameId, isMasked ? 1 : 0, 0, 0));
{{frame_constants}}        }
    }
}
