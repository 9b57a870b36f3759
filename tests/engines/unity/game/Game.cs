using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json;
using Celsmith.Look_test;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.Universal;
using N = System.Numerics;

/// <summary>Runs the method that the first argument names, and prints what it found and the log. unity_test judges them.</summary>
static class Game
{
    static void Main(string[] arguments)
    {
        // It writes its decimal point as a comma.
        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = ",", NumberGroupSeparator = "." } };
        Project.Open();
        object found = typeof(Game).GetMethod(arguments[0]).Invoke(null, arguments[1..]);
        var options = new JsonSerializerOptions { IncludeFields = true };
        Console.WriteLine(JsonSerializer.Serialize(new { found, log = Debug.Lines }, options));
    }

    static Camera AnyCamera() => new GameObject("camera").AddComponent<Camera>();

    static Material FirstMaterial(GameObject model) => model.GetComponentsInChildren<Renderer>(true)[0].sharedMaterials[0];

    static Dictionary<string, Vector4> ValuesOf(Material material) => material.values.ToDictionary(it => Shader.NameOf(it.Key), it => it.Value);

    static object Describe(Light light) => new
    {
        light.name, light.transform.position, light.transform.forward, light.intensity, light.enabled, light.range, red = light.color.r,
    };

    static object Describe(GameObject model)
    {
        Renderer[] renderers = model.GetComponentsInChildren<Renderer>(true);
        N.Vector3[] points = renderers.SelectMany(Posing.WorldVertices).ToArray();
        var triangles = renderers.Select(Posing.MeshOf).SelectMany(mesh => mesh.submeshes.Values.SelectMany(it => it.Chunk(3)).Select(it => (mesh, it))).ToArray();
        // Unity's front is the side that this cross product points to.
        static bool FacesOut(Mesh mesh, int[] at) => 0 < N.Vector3.Dot(mesh.normals[at[0]].Plain,
            N.Vector3.Cross((mesh.vertices[at[1]] - mesh.vertices[at[0]]).Plain, (mesh.vertices[at[2]] - mesh.vertices[at[0]]).Plain));
        Mesh first = Posing.MeshOf(renderers[0]);
        return new
        {
            low = Vector3.Of(points.Aggregate(N.Vector3.Min)),
            high = Vector3.Of(points.Aggregate(N.Vector3.Max)),
            triangles = triangles.Length,
            facingOut = triangles.Count(it => FacesOut(it.mesh, it.it)),
            materials = renderers.SelectMany(it => it.sharedMaterials).Select(it => it?.name),
            components = model.GetComponentsInChildren<Component>(true).Select(it => it.GetType().Name).Distinct().Order(),
            vertex = new
            {
                position = first.vertices[0], normal = first.normals[0], tangent = first.tangents[0], green = first.colors[0].g,
                uvs = first.uvs.OrderBy(it => it.Key).Select(it => it.Value[0]),
            },
        };
    }

    public static object Pose(string name, string clip, string time)
    {
        var context = Project.Import(Project.PathOf("Models/" + name));
        if (context.objects.Values.OfType<AnimationClip>().FirstOrDefault(it => it.name == clip) is { } found)
        {
            Posing.Sample((GameObject)context.mainObject, found, float.Parse(time, CultureInfo.InvariantCulture));
        }
        return context.mainObject is GameObject model ? Describe(model) : null;
    }

    /// <summary>Of two instances, the second stands 3 along X and plays the first clip to its end.</summary>
    public static object Heads(string name)
    {
        Application.isPlaying = true;
        var context = Project.Import(Project.PathOf("Models/" + name));
        GameObject[] models = { Project.Place("Models/" + name), Project.Enable((GameObject)context.mainObject) };
        models[1].transform.localPosition = new(3, 0, 0);
        Posing.Sample(models[1], context.objects.Values.OfType<AnimationClip>().First(), 1000);
        Frame.Run(AnyCamera());
        Material[] worn = models.Select(FirstMaterial).ToArray();
        Project.Send(models[1], "OnDisable");
        Project.Send(models[1], "OnDestroy");
        return new
        {
            values = worn.Select(ValuesOf),
            destroyed = worn.Select(it => it.isDestroyed),
            keepsAMaterial = !FirstMaterial(models[1]).isDestroyed,
            blocks = models.SelectMany(it => it.GetComponentsInChildren<Renderer>(true)).Count(it => it.block != null),
        };
    }

    public static object Stage()
    {
        Commands.AddToScene();
        if (Project.Scene.Count == 0)
        {
            return null;
        }
        Camera camera = Project.Scene[^1].GetComponent<Camera>();
        Frame.Run(camera);
        object[] Lights() => Project.Scene[^2].GetComponentsInChildren<Light>(true).Select(Describe).ToArray();
        var found = new
        {
            camera = new { camera.transform.position, camera.transform.forward, camera.transform.up },
            models = Project.Scene[..^2].Select(Describe).ToArray(),
            heads = Project.Scene[..^2].Select(it => it.GetComponentsInChildren<Renderer>(true).FirstOrDefault(part => part.block != null)?.block.vectors["head_bone_centre"]).ToArray(),
            lights = Lights(),
            styles = Shader.Globals[Shader.PropertyToID("look_test_light_styles")][..4],
        };
        camera.transform.rotation = Quaternion.Euler(0, 90, 0) * camera.transform.rotation;
        Frame.Run(camera);
        return new { first = found, turnedLights = Lights() };
    }

    public static object Blend(string from, string to, string amount)
    {
        Application.isPlaying = true;
        Commands.AddToScene();
        Variants.Blend(from, to, float.Parse(amount, CultureInfo.InvariantCulture));
        return new
        {
            values = ValuesOf(FirstMaterial(Project.Scene[0])),
            later = ValuesOf(FirstMaterial(Project.Place("Models/sample"))),
            ground = Project.Scene[1].GetComponentsInChildren<Renderer>(true)
                .Select(it => new { it.enabled, it.transform.localScale, hasMaterial = it.sharedMaterials[0] != null }).FirstOrDefault(),
            sky = ValuesOf(Project.Scene[2].GetComponent<Skybox>().material),
            light = Describe(Project.Scene[1].GetComponentsInChildren<Light>(true)[0]),
            frame = Frame.Run(Project.Scene[2].GetComponent<Camera>(), Feature(-1)),
        };
    }

    static CelsmithScreen Feature(int layers)
    {
        var feature = new CelsmithScreen { layers = layers };
        feature.Create();
        return feature;
    }

    /// <summary>The stage's camera, then one of another size, and then an overlay.</summary>
    public static object Cameras(string layers)
    {
        Commands.AddToScene();
        CelsmithScreen feature = Feature(int.Parse(layers, CultureInfo.InvariantCulture));
        Camera camera = Project.Scene[^1].GetComponent<Camera>();
        return new[] { Frame.Run(camera, feature, 640, 360), Frame.Run(camera, feature, 101, 51), Frame.Run(camera, feature, type: CameraRenderType.Overlay) };
    }

    public static object Apply(string materialName)
    {
        var own = new GameObject("own");
        own.AddComponent<MeshRenderer>().sharedMaterials = new[] { "other", materialName }.Select(name => new Material(new Shader()) { name = name }).ToArray();
        Selection.activeObject = own;
        Commands.ApplyToSelection();
        return own.GetComponent<Renderer>().sharedMaterials.Select(it => it.name);
    }

    /// <summary>The camera sees picture.png, or with no layers empty.png.</summary>
    public static object Check()
    {
        RenderPipeline.painter = camera =>
        {
            var picture = new Texture2D(1, 1);
            picture.LoadImage(File.ReadAllBytes(camera.cullingMask == 0 ? "empty.png" : "picture.png"));
            return Array.ConvertAll(picture.pixels, it => it.linear);
        };
        Directory.CreateDirectory("Temp");
        Commands.CheckAgainstReference();
        return null;
    }
}
