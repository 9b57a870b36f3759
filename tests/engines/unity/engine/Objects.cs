using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

namespace UnityEngine;

public class ExecuteAlways : Attribute { }
public class DisallowMultipleComponent : Attribute { }
public class HideInInspector : Attribute { }
public class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
public class RuntimeInitializeOnLoadMethodAttribute : Attribute { public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { } }
public enum RuntimeInitializeLoadType { SubsystemRegistration }
public enum HideFlags { None, DontSave }
public enum ColorSpace { Linear }
public enum CameraType { Game, SceneView, Preview }
public enum LightType { Spot, Directional, Point }
public enum LightShadows { None, Soft }
public enum SkinQuality { Auto, Bone4 }

public class Application
{
    public static bool isPlaying { get; internal set; }
    public static bool IsPlaying(Object obj) => isPlaying;
}

public class Debug
{
    internal static readonly List<string> Lines = new();
    public static void Log(object message) => Lines.Add($"{message}");
    public static void LogWarning(object message) => Lines.Add($"warning: {message}");
    public static void LogError(object message) => Lines.Add($"error: {message}");
}

public class Resources
{
    internal static Func<string, Object> loader;
    public static T Load<T>(string path) where T : Object => loader(path) as T;
}

public struct LayerMask
{
    int bits;
    public static implicit operator int(LayerMask mask) => mask.bits;
    public static implicit operator LayerMask(int intVal) => new() { bits = intVal };
}

public class Object
{
    internal bool isDestroyed;
    public virtual string name { get; set; }
    public HideFlags hideFlags { get; set; }
    public static void DestroyImmediate(Object obj) => obj.isDestroyed = true;
}

public class ScriptableObject : Object
{
    public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
}

public class GameObject : Object
{
    internal readonly List<Component> components = new();
    public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());
    public Transform transform { get; }
    public SceneManagement.Scene scene => default;

    public T AddComponent<T>() where T : Component
    {
        T added = Activator.CreateInstance<T>();
        added.gameObject = this;
        components.Add(added);
        return added;
    }

    public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
    public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    public T[] GetComponentsInChildren<T>(bool includeInactive) =>
        components.OfType<T>().Concat(transform.children.SelectMany(it => it.gameObject.GetComponentsInChildren<T>(true))).ToArray();
}

public class Component : Object
{
    public override string name => gameObject.name;
    public GameObject gameObject { get; internal set; }
    public Transform transform => gameObject.transform;
    public T GetComponent<T>() => gameObject.GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
}

public class Transform : Component
{
    internal readonly List<Transform> children = new();
    Transform above;
    public Vector3 localPosition { get; set; }
    public Quaternion localRotation { get; set; } = new(0, 0, 0, 1);
    public Vector3 localScale { get; set; } = new(1, 1, 1);
    public Vector3 position => TransformPoint(default);
    public Quaternion rotation
    {
        get => above == null ? localRotation : above.rotation * localRotation;
        set => localRotation = above == null ? value : Quaternion.Inverse(above.rotation) * value;
    }
    public Vector3 right => Turned(N.Vector3.UnitX);
    public Vector3 up => Turned(N.Vector3.UnitY);
    public Vector3 forward => Turned(N.Vector3.UnitZ);
    internal N.Matrix4x4 ToWorld => N.Matrix4x4.CreateScale(localScale.Plain) * N.Matrix4x4.CreateFromQuaternion(localRotation.Plain) *
        N.Matrix4x4.CreateTranslation(localPosition.Plain) * (above?.ToWorld ?? N.Matrix4x4.Identity);
    public void SetParent(Transform parent, bool worldPositionStays) => (above = parent).children.Add(this);
    public Vector3 TransformPoint(Vector3 position) => Vector3.Of(N.Vector3.Transform(position.Plain, ToWorld));
    public Vector3 TransformVector(Vector3 vector) => Vector3.Of(N.Vector3.TransformNormal(vector.Plain, ToWorld));
    Vector3 Turned(N.Vector3 axis) => Vector3.Of(N.Vector3.Transform(axis, rotation.Plain));
}

public class Behaviour : Component { public bool enabled { get; set; } = true; }
public class MonoBehaviour : Behaviour { }
public class Animator : Behaviour { }
public class Skybox : Behaviour { public Material material { get; set; } }
public class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
public class MeshRenderer : Renderer { }

public class Light : Behaviour
{
    public LightType type { get; set; }
    public Color color { get; set; }
    public float intensity { get; set; }
    public float range { get; set; }
    public float spotAngle { get; set; }
    public float innerSpotAngle { get; set; }
    public LightShadows shadows { get; set; }
}

public class Camera : Behaviour
{
    public CameraType cameraType { get; internal set; }
    public int cullingMask { get; set; } = -1;
    public float aspect { get; set; }
    public float fieldOfView { get; set; }
    public float nearClipPlane { get; set; }
    public float farClipPlane { get; set; }
    public bool orthographic { get; set; }
    public float orthographicSize { get; set; }
    public Matrix4x4 projectionMatrix => new() { m11 = 1 / (orthographic ? orthographicSize : MathF.Tan(fieldOfView * Mathf.Deg2Rad / 2)) };
    public void ResetAspect() { }
}

public class Renderer : Component
{
    internal MaterialPropertyBlock block;
    Material[] materials = { };
    // Unity copies the array both ways.
    public Material[] sharedMaterials { get => materials.ToArray(); set => materials = value.ToArray(); }
    public bool enabled { get; set; } = true;
    public void SetPropertyBlock(MaterialPropertyBlock properties) => block = properties;
}

public class SkinnedMeshRenderer : Renderer
{
    readonly Dictionary<int, float> weights = new();
    public Mesh sharedMesh { get; set; }
    public Transform[] bones { get; set; }
    public SkinQuality quality { get; set; }
    public bool updateWhenOffscreen { get; set; }
    public float GetBlendShapeWeight(int index) => weights.GetValueOrDefault(index);
    public void SetBlendShapeWeight(int index, float value) => weights[index] = value;
}
