using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering.RenderGraphModule;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct
    {
        internal T[] items;
        public int Length => items.Length;
        public T this[int index] => items[index];
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public bool IsValid() => true; }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { None, R16G16B16A16_SFloat, R32G32B32A32_SFloat }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum ShaderPropertyType { Color, Vector, Float, Range, Texture }
    public enum TextureDimension { Tex2D, Tex2DArray }
    public enum SortingCriteria { CommonOpaque }
    public enum DepthBits { None, Depth32 }
    public struct ScriptableRenderContext { }
    public struct CullingResults { }
    public struct VisibleLight { public Light light { get; internal set; } }
    public static class CoreUtils { public static void Destroy(Object obj) => Object.DestroyImmediate(obj); }

    public struct ShaderTagId
    {
        public string name { get; }
        public ShaderTagId(string name) => this.name = name;
    }

    public struct RenderQueueRange
    {
        public static RenderQueueRange opaque => default;
        public static RenderQueueRange transparent => default;
    }

    public struct FilteringSettings
    {
        public int layerMask { get; }
        public FilteringSettings(RenderQueueRange? renderQueueRange = null, int layerMask = -1, uint renderingLayerMask = uint.MaxValue,
            int excludeMotionVectorObjects = 0) => this.layerMask = layerMask;
    }

    public struct DrawingSettings
    {
        internal string[] tags;
        public Shader overrideShader { get; set; }
        public void SetShaderPassName(int index, ShaderTagId shaderPassName) => tags = tags.Append(shaderPassName.name).ToArray();
    }

    public struct RendererListParams
    {
        public DrawingSettings drawSettings;
        public FilteringSettings filteringSettings;
        public RendererListParams(CullingResults cullingResults, DrawingSettings drawSettings, FilteringSettings filteringSettings) =>
            (this.drawSettings, this.filteringSettings) = (drawSettings, filteringSettings);
    }

    public struct RendererList { internal RendererListParams parameters; }

    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, List<Camera>> beginContextRendering;
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering;

        internal static void Begin(Camera camera)
        {
            beginContextRendering?.Invoke(default, new() { camera });
            beginCameraRendering?.Invoke(default, camera);
        }
    }

    public abstract class RenderPipeline
    {
        internal static Func<Camera, Color[]> painter;
        public class StandardRequest { public RenderTexture destination; }
        public static void SubmitRenderRequest<RequestData>(Camera camera, RequestData requestData) =>
            (requestData as StandardRequest).destination.pixels = painter(camera);
    }

    public abstract class ContextItem { }

    public class ContextContainer
    {
        internal ContextItem[] items;
        public T Get<T>() where T : ContextItem, new() => items.OfType<T>().Single();
    }

    public class RasterCommandBuffer
    {
        internal RecordedPass pass;
        public void SetGlobalVector(int nameID, Vector4 value) => pass.SetGlobal(nameID, value);
        public void DrawRendererList(RendererList rendererList) => pass.drawn = rendererList.parameters;
        public void DrawProcedural(Matrix4x4 matrix, Material material, int shaderPass, MeshTopology topology, int vertexCount,
            int instanceCount, MaterialPropertyBlock properties) => pass.DrawScreen(material, shaderPass, properties);
    }

    public class UnsafeCommandBuffer
    {
        internal RecordedPass pass;
        public void SetGlobalVectorArray(int nameID, Vector4[] values) => pass.SetGlobal(nameID, values);
    }
}

namespace UnityEngine.Rendering.Universal
{
    public enum RenderPassEvent { BeforeRenderingPrePasses, BeforeRenderingTransparents }
    public enum CameraRenderType { Base, Overlay }
    [Flags] public enum ScriptableRenderPassInput { None = 0, Depth = 1, Normal = 2 }
    public class DisallowMultipleRendererFeature : Attribute { public DisallowMultipleRendererFeature(string customTitle = null) { } }
    public class UniversalAdditionalCameraData : MonoBehaviour { public ScriptableRenderer scriptableRenderer => null; }
    public class UniversalRenderPipelineAsset : ScriptableObject { public ScriptableRenderer scriptableRenderer { get; } = new(); }
    public class UniversalRenderingData : ContextItem { public CullingResults cullResults; }
    public struct RenderingData { public CameraData cameraData; }

    public class UniversalRenderPipeline : RenderPipeline
    {
        public static UniversalRenderPipelineAsset asset { get; } = new();
        public static int maxVisibleAdditionalLights => 256;
    }

    public struct CameraData
    {
        internal UniversalCameraData whole;
        public ref Camera camera => ref whole.camera;
        public ref CameraType cameraType => ref whole.cameraType;
        public ref CameraRenderType renderType => ref whole.renderType;
        public ref RenderTextureDescriptor cameraTargetDescriptor => ref whole.cameraTargetDescriptor;
    }

    public class UniversalCameraData : ContextItem
    {
        public Camera camera;
        public CameraType cameraType;
        public CameraRenderType renderType;
        public RenderTextureDescriptor cameraTargetDescriptor;
    }

    public class UniversalLightData : ContextItem
    {
        public int mainLightIndex;
        public Unity.Collections.NativeArray<VisibleLight> visibleLights;
    }

    public class UniversalResourceData : ContextItem
    {
        public TextureHandle activeColorTexture { get; internal set; }
        public TextureHandle cameraDepthTexture { get; internal set; }
        public TextureHandle cameraNormalsTexture { get; internal set; }
    }

    public class ScriptableRenderer
    {
        internal readonly List<ScriptableRenderPass> queue = new();
        public void EnqueuePass(ScriptableRenderPass pass) => queue.Add(pass);
    }

    public abstract class ScriptableRenderPass
    {
        public RenderPassEvent renderPassEvent { get; set; }
        public bool requiresIntermediateTexture { get; set; }
        public ScriptableRenderPassInput input { get; private set; }
        public void ConfigureInput(ScriptableRenderPassInput passInput) => input = passInput;
        public virtual void RecordRenderGraph(RenderGraph renderGraph, ContextContainer frameData) { }
    }

    public abstract class ScriptableRendererFeature : ScriptableObject
    {
        public abstract void Create();
        public abstract void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData);
        protected virtual void Dispose(bool disposing) { }
    }

    public static class RenderingUtils
    {
        public static DrawingSettings CreateDrawingSettings(ShaderTagId shaderTagId, UniversalRenderingData renderingData,
            UniversalCameraData cameraData, UniversalLightData lightData, SortingCriteria sortingCriteria) => new() { tags = new[] { shaderTagId.name } };
    }
}
