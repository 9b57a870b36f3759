using System.Linq;
using System.Text.RegularExpressions;
using Celsmith.Look_test;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

/// <summary>Takes one camera through a frame, as URP would, and draws nothing.</summary>
static class Frame
{
    public static object Run(Camera camera, CelsmithScreen feature = null, int width = 64, int height = 64, CameraRenderType type = CameraRenderType.Base)
    {
        ScriptableRenderer renderer = UniversalRenderPipeline.asset.scriptableRenderer;
        renderer.queue.Clear();
        RenderPipelineManager.Begin(camera);
        var cameraData = new UniversalCameraData
        {
            camera = camera, cameraType = camera.cameraType, renderType = type, cameraTargetDescriptor = new() { width = width, height = height },
        };
        var rendering = new RenderingData { cameraData = new() { whole = cameraData } };
        feature?.AddRenderPasses(renderer, ref rendering);

        var graph = new RenderGraph();
        TextureHandle Made(string name, ScriptableRenderPassInput need) =>
            renderer.queue.Any(it => it.input.HasFlag(need)) ? graph.CreateTexture(new(width, height) { name = name }) : default;
        var resources = new UniversalResourceData
        {
            activeColorTexture = Made("camera", ScriptableRenderPassInput.None),
            cameraDepthTexture = Made("depth", ScriptableRenderPassInput.Depth),
            cameraNormalsTexture = Made("normals", ScriptableRenderPassInput.Normal),
        };
        var frameData = new ContextContainer { items = new ContextItem[] { cameraData, resources, Lights(), new UniversalRenderingData() } };
        renderer.queue.ForEach(it => it.RecordRenderGraph(graph, frameData));
        graph.passes.ForEach(it => it.run());
        return new
        {
            events = renderer.queue.Select(it => it.renderPassEvent.ToString()).ToArray(),
            asksForNormals = resources.cameraNormalsTexture.texture != null,
            draws = graph.passes.Where(it => it.drawn != null)
                .Select(it => $"{string.Join(" ", it.drawn.Value.drawSettings.tags)} on {it.drawn.Value.filteringSettings.layerMask}").ToArray(),
            steps = graph.passes.Where(it => it.screen != null).Select(Describe).ToArray(),
        };
    }

    // The main light is put last, since nothing says that it comes first.
    static UniversalLightData Lights()
    {
        VisibleLight[] lights = Project.Scene.SelectMany(it => it.GetComponentsInChildren<Light>(true)).Where(it => it.enabled)
            .OrderBy(it => it.type == LightType.Directional).Select(it => new VisibleLight { light = it }).ToArray();
        return new() { visibleLights = new() { items = lights }, mainLightIndex = lights.Length - 1 };
    }

    static object Describe(RecordedPass pass)
    {
        var (material, index, vectors, textures) = pass.screen.Value;
        string source = material.shader.source.Split("Name \"")[index + 1];
        foreach (string sampler in Regex.Matches(source, @"Texture2D (\w+);").Select(it => it.Groups[1].Value))
        {
            RecordedPass.Require(textures.TryGetValue(sampler, out Texture given) && (given is Texture2D || pass.reads.Contains(given)),
                $"{pass.name} is not given {sampler}");
        }
        return new
        {
            shaderPass = source.Split('"')[0],
            targets = pass.targets.Select(it => it.name).ToArray(),
            size = new[] { pass.targets[0].width, pass.targets[0].height },
            vectors,
        };
    }
}
