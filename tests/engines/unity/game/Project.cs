using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Celsmith.Look_test;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

/// <summary>Does for the export in the current folder what Unity's asset database and scene would.</summary>
static class Project
{
    public const string Folder = "Packages/look";
    public static readonly List<GameObject> Scene = new();
    static readonly string Suffix = "." + typeof(CelsmithImporter).GetCustomAttribute<ScriptedImporterAttribute>().fileExtensions[0];
    static readonly Dictionary<string, Object> Loaded = new();

    public static void Open()
    {
        AssetDatabase.loader = Load;
        Resources.loader = name => Load(PathOf($"Resources/{name}"));
        PrefabUtility.placer = path => Enable((GameObject)Import(path).mainObject);
    }

    public static string PathOf(string name) => $"{Folder}/{name}{Suffix}";

    public static GameObject Place(string name) => PrefabUtility.placer(PathOf(name));

    public static AssetImportContext Import(string path)
    {
        CelsmithImporter.GatherDependenciesFromSourceFile(path);
        var context = new AssetImportContext { assetPath = path };
        new CelsmithImporter().OnImportAsset(context);
        return context;
    }

    public static GameObject Enable(GameObject root)
    {
        Scene.Add(root);
        Send(root, "OnEnable");
        return root;
    }

    public static void Send(GameObject root, string message)
    {
        foreach (MonoBehaviour script in root.GetComponentsInChildren<MonoBehaviour>(true))
        {
            script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)?.Invoke(script, null);
        }
    }

    public static Object Load(string path)
    {
        if (File.Exists(path) && !Loaded.ContainsKey(path))
        {
            Loaded[path] = path.EndsWith(".mat") ? ReadMaterial(path) : path.EndsWith(".shader") ? ReadShader(path) : Import(path).mainObject;
            if (Loaded[path] != null)
            {
                AssetDatabase.Paths[Loaded[path]] = path;
            }
        }
        return Loaded.GetValueOrDefault(path);
    }

    static Shader ReadShader(string path)
    {
        var shader = new Shader { source = File.ReadAllText(path) };
        foreach (GroupCollection found in Regex.Matches(shader.source, @"(?:\[(.*)\] )?(\w+) \("".*"", (\w+).*\) = ").Select(it => it.Groups))
        {
            ShaderPropertyType type = found[3].Value == "2D" ? ShaderPropertyType.Texture : Enum.Parse<ShaderPropertyType>(found[3].Value);
            shader.properties.Add((Shader.PropertyToID(found[2].Value), type, new[] { found[1].Value }));
        }
        return shader;
    }

    static Material ReadMaterial(string path)
    {
        string text = File.ReadAllText(path);
        string guid = Regex.Match(text, @"m_Shader: .*(guid: \w+)").Groups[1].Value;
        string meta = Directory.GetFiles($"{Folder}/Shaders", "*.meta").Single(it => File.ReadAllText(it).Contains(guid));
        var material = new Material((Shader)Load(meta[..^".meta".Length])) { name = Path.GetFileNameWithoutExtension(path) };
        foreach (GroupCollection found in Regex.Matches(text, @"- (\w+): (.+)").Select(it => it.Groups))
        {
            float[] n = Regex.Matches(found[2].Value + " 0 0 0", @"-?\d[\d.e+-]*").Select(it => float.Parse(it.Value, CultureInfo.InvariantCulture)).ToArray();
            material.SetVector(Shader.PropertyToID(found[1].Value), new(n[0], n[1], n[2], n[3]));
        }
        return material;
    }
}
