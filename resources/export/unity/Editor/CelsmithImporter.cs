using System;
using System.IO;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Celsmith.{{Look}}
{
    /// <summary>Reads the export's models, rig, camera and screen chain. No other importer claims their suffix.</summary>
    [ScriptedImporter(1, "{{suffix}}")]
    public class CelsmithImporter : ScriptedImporter
    {
        public bool loopsClips = true;

        // Unity calls this by its name, and imports these first.
        public static string[] GatherDependenciesFromSourceFile(string path)
        {
            try
            {
                return DependenciesOf(new ExportFile(path));
            }
            catch (Exception error) when (IsFaultOfFile(error))
            {
                // The import itself reports it.
                return Array.Empty<string>();
            }
        }

        public override void OnImportAsset(AssetImportContext context)
        {
            try
            {
                var file = new ExportFile(context.assetPath);
                Array.ForEach(DependenciesOf(file), context.DependsOnArtifact);
                var reader = new SettingsReader(file.Folder);
                Object main = Make(file, reader, context);
                context.AddObjectToAsset("main", main);
                context.SetMainObject(main);
                reader.Tables.ForEach(it => context.AddObjectToAsset(it.name, it));
                foreach (string path in reader.Missing)
                {
                    context.LogImportError($"{context.assetPath} needs {path}, which is missing or did not import. Export again to restore it.");
                }
            }
            catch (Exception error) when (IsFaultOfFile(error))
            {
                context.LogImportError($"{context.assetPath} cannot be read: {error.Message}. Export again to restore it.");
            }
        }

        static bool IsFaultOfFile(Exception error) =>
            error is InvalidDataException || error is IOException || error is IndexOutOfRangeException || error is ArgumentException;

        static string[] DependenciesOf(ExportFile file) => file.Json["extras"].Strings
            .Where(it => it.StartsWith("Materials/", StringComparison.Ordinal) || it.StartsWith("Shaders/", StringComparison.Ordinal))
            .Distinct().Select(it => $"{file.Folder}/{it}").ToArray();

        Object Make(ExportFile file, SettingsReader reader, AssetImportContext context)
        {
            Json extras = file.Json["extras"];
            return extras["model"].Exists ? MakeModel(file, reader.Fill(new ModelSettings(), extras["model"]), context)
                : extras["rig"].Exists ? MakeRig(file, reader.Fill(new RigSettings(), extras["rig"]), context)
                : extras["camera"].Exists ? MakeCamera(reader.Fill(new CameraSettings(), extras["camera"]))
                : reader.Fill<Object>(ScriptableObject.CreateInstance<ScreenLook>(), extras["screen"]);
        }

        GameObject MakeModel(ExportFile file, ModelSettings settings, AssetImportContext context)
        {
            var root = new GameObject(Path.GetFileNameWithoutExtension(context.assetPath));
            var hierarchy = new Hierarchy(file, root.transform, context);
            CelsmithModel model = root.AddComponent<CelsmithModel>();
            Dresser.Dress(model, settings.variants, settings.outfits, hierarchy.MaterialNames);
            Dresser.PlaceHead(model, settings.head, hierarchy.Named);
            var names = new UniqueNames();
            foreach (Json animation in file.Json["animations"].Items)
            {
                AnimationClip clip = ClipReader.Read(file, animation, hierarchy, loopsClips);
                clip.name = names.Take(animation["name"].Text);
                context.AddObjectToAsset("clip " + clip.name, clip);
            }
            if (file.Json["animations"].Exists)
            {
                root.AddComponent<Animator>();
            }
            return root;
        }

        static GameObject MakeRig(ExportFile file, RigSettings settings, AssetImportContext context)
        {
            var root = new GameObject("Rig");
            var hierarchy = new Hierarchy(file, root.transform, context);
            Dresser.Dress(root.AddComponent<CelsmithModel>(), settings.variants, settings.outfits, hierarchy.MaterialNames);
            CelsmithRig rig = root.AddComponent<CelsmithRig>();
            (rig.variants, rig.cameraRotation) = (settings.variants, settings.cameraRotation);
            (rig.ground, rig.groundRadii) = (hierarchy.MaterialNames.Keys.FirstOrDefault(), settings.groundRadii);
            Transform lights = AddChild(root.transform, "Lights");
            if (settings.lights.Any(it => it.followsCamera))
            {
                rig.onCamera = AddChild(root.transform, "Lights on Camera");
                rig.onCamera.localPosition = settings.pivot;
            }
            var names = new UniqueNames();
            rig.lamps = Array.ConvertAll(settings.lights, light =>
            {
                GameObject holder = AddChild(light.followsCamera ? rig.onCamera : lights, names.Take(light.name)).gameObject;
                holder.AddComponent<Light>().type = light.type;
                return new CelsmithRig.Lamp { style = holder.AddComponent<CelsmithLight>(), ofVariants = light.states };
            });
            rig.Show(new VariantMix(settings.variants.shown, settings.variants.shown, 0));
            return root;
        }

        static GameObject MakeCamera(CameraSettings settings)
        {
            var root = new GameObject("Camera");
            (root.transform.localPosition, root.transform.localRotation) = (settings.position, settings.rotation);
            Camera camera = root.AddComponent<Camera>();
            (camera.fieldOfView, camera.nearClipPlane, camera.farClipPlane) = (settings.fieldOfView, settings.near, settings.far);
            camera.orthographic = settings.orthographicSize > 0;
            if (camera.orthographic)
            {
                camera.orthographicSize = settings.orthographicSize;
            }
            root.AddComponent<Skybox>().material = settings.skies[settings.variants.shown];
            CelsmithSky sky = root.AddComponent<CelsmithSky>();
            (sky.variants, sky.ofVariants) = (settings.variants, settings.skies);
            return root;
        }

        static Transform AddChild(Transform parent, string name)
        {
            Transform child = new GameObject(name).transform;
            child.SetParent(parent, false);
            return child;
        }
    }
}
