// Stand-ins for Unity's editor, apart from the engine's so that the runtime cannot call them.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("game")]

namespace UnityEditor
{
    public class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction) { }
    }

    public class FileUtil { public static string GetPhysicalPath(string logicalPath) => logicalPath; }
    public class ShaderUtil { public static bool allowAsyncCompilation { get; set; } }
    public class PlayerSettings { public static ColorSpace colorSpace => ColorSpace.Linear; }
    public class AnimationClipSettings { public bool loopTime { get; set; } }

    public class Selection
    {
        public static Object activeObject { get; set; }
        public static GameObject activeGameObject => activeObject as GameObject;
    }

    public class Undo
    {
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
        public static void RecordObjects(Object[] objectsToUndo, string name) { }
        public static T AddComponent<T>(GameObject gameObject) where T : Component => gameObject.AddComponent<T>();
    }

    public class AssetDatabase
    {
        internal static Func<string, Object> loader;
        internal static readonly Dictionary<Object, string> Paths = new();
        public static Object LoadAssetAtPath(string assetPath, Type type) => loader(assetPath) is { } found && type.IsInstanceOfType(found) ? found : null;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => loader(assetPath) as T;
        public static string GetAssetPath(Object assetObject) => Paths[assetObject];
    }

    public class PrefabUtility
    {
        internal static Func<string, GameObject> placer;
        public static Object InstantiatePrefab(Object assetComponentOrGameObject) => placer(AssetDatabase.Paths[assetComponentOrGameObject]);
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }

    public struct EditorCurveBinding
    {
        public string path, propertyName;
        public static EditorCurveBinding FloatCurve(string inPath, Type inType, string inPropertyName) => new() { path = inPath, propertyName = inPropertyName };
    }

    public class AnimationUtility
    {
        public static void SetEditorCurves(AnimationClip clip, EditorCurveBinding[] bindings, AnimationCurve[] curves) =>
            clip.curves = bindings.Zip(curves, (binding, curve) => (binding.path, binding.propertyName, curve)).ToArray();
        public static AnimationClipSettings GetAnimationClipSettings(AnimationClip clip) => new();
        public static void SetAnimationClipSettings(AnimationClip clip, AnimationClipSettings srcClipInfo) { }
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup { EmptyScene }
    public enum NewSceneMode { Single }

    public class EditorSceneManager
    {
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => true;
        public static UnityEngine.SceneManagement.Scene NewScene(NewSceneSetup setup, NewSceneMode mode) => default;
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute
    {
        public string[] fileExtensions { get; }
        public ScriptedImporterAttribute(int version, string ext) => fileExtensions = new[] { ext };
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        internal readonly Dictionary<string, Object> objects = new();
        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }
        public void AddObjectToAsset(string identifier, Object obj) => objects.Add(identifier, obj);
        public void SetMainObject(Object obj) => mainObject = obj;
        public void DependsOnArtifact(string path) { }
        public void LogImportError(string msg, Object obj = null) => Debug.LogError(msg);
    }
}
