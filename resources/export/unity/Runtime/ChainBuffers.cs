using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>
    /// Draws what URP does not keep of a camera's picture. The three kinds of object are apart, so none is drawn twice here.
    /// </summary>
    readonly struct ChainBuffers
    {
        class Data
        {
            public RendererListHandle list;
            public int globalId;
            public Vector4 global;
        }

        public static readonly int GroundIsDrawnId = Shader.PropertyToID("{{look}}_ground_is_drawn");
        static readonly int IdsId = Shader.PropertyToID("{{look}}_ids");

        readonly RenderGraph graph;
        readonly ContextContainer frameData;
        readonly int layers;

        public Vector2Int Size { get; }

        public ChainBuffers(RenderGraph graph, ContextContainer frameData, int layers)
        {
            (this.graph, this.frameData, this.layers) = (graph, frameData, layers);
            RenderTextureDescriptor target = frameData.Get<UniversalCameraData>().cameraTargetDescriptor;
            Size = new Vector2Int(target.width, target.height);
        }

        public Vector2Int Shrunk(int shrink) => new Vector2Int((Size.x + shrink - 1) / shrink, (Size.y + shrink - 1) / shrink);

        public TextureHandle Make(string name, bool isExact = false, int shrink = 1, bool clears = false)
        {
            return graph.CreateTexture(new TextureDesc(Shrunk(shrink).x, Shrunk(shrink).y)
            {
                name = name,
                colorFormat = isExact ? GraphicsFormat.R32G32B32A32_SFloat : GraphicsFormat.R16G16B16A16_SFloat,
                clearBuffer = clears,
                clearColor = Color.clear,
            });
        }

        /// <summary>The depth of the objects outside the layers, by their own shaders.</summary>
        public TextureHandle DrawUntouched()
        {
            TextureHandle depth = MakeDepth();
            using IRasterRenderGraphBuilder builder = Begin("Celsmith untouched", Drawing("DepthNormals", "DepthNormalsOnly"),
                new FilteringSettings(RenderQueueRange.opaque, ~layers), out _);
            builder.SetRenderAttachmentDepth(depth, AccessFlags.ReadWrite);
            return depth;
        }

        /// <summary>The base colour of the game's own lit materials. None of Celsmith's has a pass with this tag.</summary>
        public TextureHandle DrawGameBase(Shader shader)
        {
            TextureHandle color = Make("game_base", clears: true);
            DrawingSettings drawing = Drawing("UniversalForward");
            drawing.overrideShader = shader;
            using IRasterRenderGraphBuilder builder =
                Begin("Celsmith game base", drawing, new FilteringSettings(RenderQueueRange.opaque, layers), out _);
            builder.SetRenderAttachment(color, 0);
            builder.SetRenderAttachmentDepth(MakeDepth(), AccessFlags.ReadWrite);
            return color;
        }

        /// <summary>The ground is blended, and still belongs under the chain.</summary>
        public void DrawGround(TextureHandle[] targets, int first, int end)
        {
            using IRasterRenderGraphBuilder builder =
                Begin("Celsmith ground", Drawing("{{Look}}_Ground"), new FilteringSettings(RenderQueueRange.transparent), out Data data);
            (data.globalId, data.global) = (GroundIsDrawnId, Vector4.one);
            Attach(builder, targets, first, end);
        }

        /// <summary>Celsmith's own materials tell their ids and hulls, and if asked their base colour and light.</summary>
        public void DrawOwn(TextureHandle[] targets, int first, int end, Vector4 ids)
        {
            DrawingSettings drawing = end - first > 1
                ? Drawing("{{Look}}_Buffers", "{{Look}}_HullBuffers")
                : Drawing("{{Look}}_Geometry", "{{Look}}_HullGeometry");
            using IRasterRenderGraphBuilder builder =
                Begin("Celsmith materials", drawing, new FilteringSettings(RenderQueueRange.opaque, layers), out Data data);
            (data.globalId, data.global) = (IdsId, ids);
            Attach(builder, targets, first, end);
            builder.SetRenderAttachmentDepth(MakeDepth(), AccessFlags.ReadWrite);
        }

        static void Attach(IRasterRenderGraphBuilder builder, TextureHandle[] targets, int first, int end)
        {
            for (int i = first; i < end; ++i)
            {
                builder.SetRenderAttachment(targets[i], i - first, AccessFlags.ReadWrite);
            }
        }

        TextureHandle MakeDepth() => graph.CreateTexture(
            new TextureDesc(Size.x, Size.y) { name = "Celsmith depth", depthBufferBits = DepthBits.Depth32, clearBuffer = true });

        DrawingSettings Drawing(string lightMode, string otherMode = null)
        {
            DrawingSettings drawing = RenderingUtils.CreateDrawingSettings(new ShaderTagId(lightMode), frameData.Get<UniversalRenderingData>(),
                frameData.Get<UniversalCameraData>(), frameData.Get<UniversalLightData>(), SortingCriteria.CommonOpaque);
            if (otherMode != null)
            {
                drawing.SetShaderPassName(1, new ShaderTagId(otherMode));
            }
            return drawing;
        }

        IRasterRenderGraphBuilder Begin(string name, DrawingSettings drawing, FilteringSettings filter, out Data data)
        {
            IRasterRenderGraphBuilder builder = graph.AddRasterRenderPass(name, out data);
            data.list = graph.CreateRendererList(new RendererListParams(frameData.Get<UniversalRenderingData>().cullResults, drawing, filter));
            // The graph hands out the same data objects again.
            data.globalId = -1;
            builder.UseRendererList(data.list);
            builder.UseTexture(frameData.Get<UniversalResourceData>().cameraDepthTexture);
            builder.UseAllGlobalTextures(true);
            builder.AllowGlobalStateModification(true);
            builder.SetRenderFunc(static (Data pass, RasterGraphContext context) =>
            {
                if (pass.globalId != -1)
                {
                    context.cmd.SetGlobalVector(pass.globalId, pass.global);
                }
                context.cmd.DrawRendererList(pass.list);
            });
            return builder;
        }
    }
}
