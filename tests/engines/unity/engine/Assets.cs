using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine;

public enum TextureFormat { RGBA32, RGBAFloat }
public enum RenderTextureFormat { ARGBHalf }
public enum MeshTopology { Triangles }

public struct BoneWeight
{
    public int boneIndex0 { get; set; }
    public int boneIndex1 { get; set; }
    public int boneIndex2 { get; set; }
    public int boneIndex3 { get; set; }
    public float weight0 { get; set; }
    public float weight1 { get; set; }
    public float weight2 { get; set; }
    public float weight3 { get; set; }
}

public class Mesh : Object
{
    internal readonly Dictionary<int, Vector4[]> uvs = new();
    internal readonly Dictionary<int, int[]> submeshes = new();
    internal readonly List<(string name, float full, Vector3[] moves)> shapes = new();
    public IndexFormat indexFormat { get; set; }
    public Vector3[] vertices { get; set; }
    public Vector3[] normals { get; set; }
    public Vector4[] tangents { get; set; }
    public Color[] colors { get; set; }
    public BoneWeight[] boneWeights { get; set; }
    public Matrix4x4[] bindposes { get; set; }
    public int subMeshCount { get; set; }
    public int blendShapeCount => shapes.Count;
    public void SetUVs(int channel, Vector2[] uvs) => SetUVs(channel, Array.ConvertAll(uvs, it => new Vector4(it.x, it.y, 0, 1)));
    public void SetUVs(int channel, Vector4[] uvs) => this.uvs[channel] = uvs;

    public void SetTriangles(int[] triangles, int submesh) =>
        submeshes[submesh] = Array.ConvertAll(triangles, it => indexFormat == IndexFormat.UInt16 ? (ushort)it : it);

    public void AddBlendShapeFrame(string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents) =>
        shapes.Add(GetBlendShapeIndex(shapeName) < 0 && deltaVertices.Length == vertices.Length
            ? (shapeName, frameWeight, deltaVertices)
            : throw new InvalidOperationException($"Unity refuses the blend shape {shapeName}"));

    public string GetBlendShapeName(int shapeIndex) => shapes[shapeIndex].name;
    public int GetBlendShapeIndex(string blendShapeName) => shapes.FindIndex(it => it.name == blendShapeName);
    public int GetBlendShapeFrameCount(int shapeIndex) => 1;
    public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => shapes[shapeIndex].full;
}

public class AnimationClip : Object
{
    internal (string path, string property, AnimationCurve curve)[] curves;
}

public class Shader : Object
{
    static readonly List<string> Names = new();
    internal static readonly Dictionary<int, Vector4[]> Globals = new();
    internal readonly List<(int id, ShaderPropertyType type, string[] attributes)> properties = new();
    internal string source;

    public static int PropertyToID(string name)
    {
        if (!Names.Contains(name))
        {
            Names.Add(name);
        }
        return Names.IndexOf(name);
    }

    public static void SetGlobalFloat(int nameID, float value) => SetGlobalVector(nameID, new(value, 0, 0, 0));
    public static void SetGlobalVector(int nameID, Vector4 value) => Globals[nameID] = new[] { value };
    public static void SetGlobalVectorArray(int nameID, Vector4[] values) => Globals[nameID] = values.ToArray();
    internal static string NameOf(int id) => Names[id];
    public int GetPropertyCount() => properties.Count;
    public int GetPropertyNameId(int propertyIndex) => properties[propertyIndex].id;
    public ShaderPropertyType GetPropertyType(int propertyIndex) => properties[propertyIndex].type;
    public string[] GetPropertyAttributes(int propertyIndex) => properties[propertyIndex].attributes;
}

public class Material : Object
{
    internal readonly Dictionary<int, Vector4> values = new();
    public Material(Shader shader) => this.shader = shader;
    public Material(Material source) => (name, shader, values) = (source.name, source.shader, new(source.values));
    public Shader shader { get; }
    public bool HasProperty(int nameID) => shader.properties.Any(it => it.id == nameID);
    public Vector4 GetVector(int nameID) => values[nameID];
    public float GetFloat(int nameID) => values[nameID].x;
    public Color GetColor(int nameID) => new(values[nameID].x, values[nameID].y, values[nameID].z, values[nameID].w);
    public void SetVector(int nameID, Vector4 value) => values[nameID] = value;
    public void SetFloat(int nameID, float value) => values[nameID] = new(value, 0, 0, 0);
    public void SetColor(int nameID, Color value) => values[nameID] = new(value.r, value.g, value.b, value.a);
}

public class MaterialPropertyBlock
{
    internal readonly Dictionary<string, Vector4> vectors = new();
    internal readonly Dictionary<string, Texture> textures = new();
    public void SetVector(int nameID, Vector4 value) => SetVector(Shader.NameOf(nameID), value);
    public void SetVector(string name, Vector4 value) => vectors[name] = value;
    public void SetTexture(string name, Texture value) => textures[name] = value;

    public void Clear()
    {
        vectors.Clear();
        textures.Clear();
    }
}

public class Texture : Object
{
    internal Color[] pixels;
    public int width { get; internal set; }
    public int height { get; internal set; }
}

public struct RenderTextureDescriptor
{
    public int width { get; set; }
    public int height { get; set; }
    public TextureDimension dimension { get; set; }
}

public class RenderTexture : Texture
{
    public static RenderTexture active { get; set; }
    public static RenderTexture GetTemporary(int width, int height, int depthBuffer, RenderTextureFormat format) => new() { width = width, height = height };
    public static void ReleaseTemporary(RenderTexture temp) { }
}

public class Texture2D : Texture
{
    public Texture2D(int width, int height) => (this.width, this.height) = (width, height);
    public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) : this(width, height) { }
    public void SetPixelData<T>(T[] data, int mipLevel, int sourceDataStartIndex = 0) =>
        pixels = data.Cast<float>().Chunk(4).Select(it => new Color(it[0], it[1], it[2], it[3])).ToArray();
    public void Apply() { }
    public void ReadPixels(Rect source, int destX, int destY) => pixels = RenderTexture.active.pixels;
    public Color[] GetPixels() => pixels;
    public Color32[] GetPixels32() => Array.ConvertAll(pixels, it => (Color32)it);
    public void SetPixels32(Color32[] colors) { }
}

public static class ImageConversion
{
    // The tests write a width, a height and then RGBA bytes in the place of a PNG.
    public static bool LoadImage(this Texture2D tex, byte[] data)
    {
        (tex.width, tex.height) = (BitConverter.ToInt32(data, 0), BitConverter.ToInt32(data, 4));
        tex.pixels = data.Skip(8).Chunk(4).Select(it => new Color(it[0], it[1], it[2], it[3]) / 255).ToArray();
        return true;
    }

    public static byte[] EncodeToPNG(this Texture2D tex) => Array.Empty<byte>();
}
