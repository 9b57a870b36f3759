using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Experimental.Rendering;

namespace UnityEngine.Rendering.RenderGraphModule;

[Flags] public enum AccessFlags { Read = 1, Write = 2, Discard = 4, WriteAll = Write | Discard, ReadWrite = Read | Write }
public delegate void BaseRenderFunc<PassData, ContextType>(PassData data, ContextType renderGraphContext) where PassData : class, new();
public struct RasterGraphContext { public RasterCommandBuffer cmd { get; internal set; } }
public class UnsafeGraphContext { public UnsafeCommandBuffer cmd { get; internal set; } }

public struct TextureDesc
{
    public int width, height;
    public string name;
    public bool clearBuffer;
    public Color clearColor;
    public GraphicsFormat colorFormat { get; set; }
    public DepthBits depthBufferBits { get; set; }
    public TextureDesc(int width, int height, bool dynamicResolution = false, bool xrReady = false) => (this.width, this.height) = (width, height);
}

public struct TextureHandle
{
    internal Texture texture;
    public static implicit operator Texture(TextureHandle texture) => texture.texture;
}

public struct RendererListHandle
{
    internal RendererList list;
    public static implicit operator RendererList(RendererListHandle rendererList) => rendererList.list;
}

public interface IBaseRenderGraphBuilder : IDisposable
{
    void UseTexture(in TextureHandle input, AccessFlags flags = AccessFlags.Read);
    void UseAllGlobalTextures(bool enable);
    void UseRendererList(in RendererListHandle input);
    void AllowPassCulling(bool value);
    void AllowGlobalStateModification(bool value);
}

public interface IRasterRenderGraphBuilder : IBaseRenderGraphBuilder
{
    void SetRenderAttachment(TextureHandle tex, int index, AccessFlags flags = AccessFlags.Write);
    void SetRenderAttachmentDepth(TextureHandle tex, AccessFlags flags = AccessFlags.Write);
    void SetRenderFunc<PassData>(BaseRenderFunc<PassData, RasterGraphContext> renderFunc) where PassData : class, new();
}

public interface IUnsafeRenderGraphBuilder : IBaseRenderGraphBuilder
{
    void SetRenderFunc<PassData>(BaseRenderFunc<PassData, UnsafeGraphContext> renderFunc) where PassData : class, new();
}

public class RenderGraph
{
    internal readonly List<RecordedPass> passes = new();

    public TextureHandle CreateTexture(in TextureDesc desc) => new() { texture = new() { name = desc.name, width = desc.width, height = desc.height } };
    public RendererListHandle CreateRendererList(in RendererListParams desc) => new() { list = new() { parameters = desc } };
    public IRasterRenderGraphBuilder AddRasterRenderPass<PassData>(string passName, out PassData passData) where PassData : class, new() =>
        Add(passName, passData = new());
    public IUnsafeRenderGraphBuilder AddUnsafePass<PassData>(string passName, out PassData passData) where PassData : class, new() =>
        Add(passName, passData = new());

    RecordedPass Add(string name, object data)
    {
        RecordedPass.Require(passes.All(it => it.isClosed), $"{name} begins while another pass is open");
        passes.Add(new() { name = name, data = data });
        return passes[^1];
    }
}

/// <summary>Keeps what a pass declares and does, and throws where it breaks a rule of the graph.</summary>
class RecordedPass : IRasterRenderGraphBuilder, IUnsafeRenderGraphBuilder
{
    internal string name;
    internal object data;
    internal bool isClosed;
    internal Action run;
    internal RendererListParams? drawn;
    internal (Material material, int index, Dictionary<string, Vector4> vectors, Dictionary<string, Texture> textures)? screen;
    internal readonly List<Texture> reads = new();
    internal readonly List<Texture> targets = new();
    bool setsGlobals;

    internal static void Require(bool holds, string fault)
    {
        if (!holds)
        {
            throw new InvalidOperationException(fault);
        }
    }

    public void UseTexture(in TextureHandle input, AccessFlags flags) => reads.Add(input);
    public void UseAllGlobalTextures(bool enable) { }
    public void UseRendererList(in RendererListHandle input) { }
    public void AllowPassCulling(bool value) { }
    public void AllowGlobalStateModification(bool value) => setsGlobals = value;
    public void SetRenderAttachmentDepth(TextureHandle tex, AccessFlags flags) { }

    public void SetRenderAttachment(TextureHandle tex, int index, AccessFlags flags)
    {
        Require(index == targets.Count, $"{name} leaves a gap among its targets");
        targets.Add(tex);
    }

    public void SetRenderFunc<T>(BaseRenderFunc<T, RasterGraphContext> renderFunc) where T : class, new() =>
        run = () => renderFunc((T)data, new() { cmd = new() { pass = this } });

    public void SetRenderFunc<T>(BaseRenderFunc<T, UnsafeGraphContext> renderFunc) where T : class, new() =>
        run = () => renderFunc((T)data, new() { cmd = new() { pass = this } });

    public void Dispose()
    {
        isClosed = true;
        Require(!reads.Contains(null) && !targets.Contains(null), $"{name} uses a texture that nothing made");
        Require(!reads.Intersect(targets).Any(), $"{name} reads its own target");
        Require(targets.DistinctBy(it => (it.width, it.height)).Count() <= 1, $"{name} has targets of two sizes");
    }

    internal void SetGlobal(int id, params Vector4[] values)
    {
        Require(setsGlobals, $"{name} sets a global without leave");
        Shader.SetGlobalVectorArray(id, values);
    }

    internal void DrawScreen(Material material, int index, MaterialPropertyBlock values) => screen = (material, index, new(values.vectors), new(values.textures));
}
