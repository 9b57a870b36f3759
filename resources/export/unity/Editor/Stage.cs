using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>The export as Celsmith shows it: every model in its place, the rig and the camera.</summary>
    class Stage
    {
        public Camera Camera { get; }
        public GameObject Rig { get; }

        /// <summary>Adds it to the open scene. If any of it is missing, this throws and adds nothing.</summary>
        public Stage()
        {
            string folder = Folder;
            GameObject rig = Load($"{folder}/Stage/Rig.{{suffix}}");
            GameObject camera = Load($"{folder}/Stage/Camera.{{suffix}}");
            Json json = new ExportFile($"{folder}/Stage/Camera.{{suffix}}").Json["extras"]["camera"];
            PlacedModel[] placed = new SettingsReader(folder).Fill(new CameraSettings(), json).models;
            GameObject[] models = placed.Select(it => Load($"{folder}/{it.path}")).ToArray();
            for (int i = 0; i < placed.Length; ++i)
            {
                Transform root = Place(models[i]).transform;
                (root.localPosition, root.localRotation, root.localScale) = (placed[i].position, placed[i].rotation, placed[i].scale);
                PrefabUtility.RecordPrefabInstancePropertyModifications(root);
            }
            Rig = Place(rig);
            Camera = Place(camera).GetComponent<Camera>();
        }

        /// <summary>The export's, wherever the project keeps it.</summary>
        public static string Folder
        {
            get
            {
                ScreenLook look = ScreenLook.Load();
                return look != null ? ExportFile.FolderOf(AssetDatabase.GetAssetPath(look)) : throw Lacks("Resources/{{Look}}.{{suffix}}");
            }
        }

        public static GameObject Load(string path)
        {
            GameObject asset = AssetDatabase.LoadAssetAtPath<GameObject>(path);
            return asset != null ? asset : throw Lacks(path);
        }

        static FileNotFoundException Lacks(string path) => new FileNotFoundException($"{path} is missing or did not import. Export again to restore it.");

        static GameObject Place(GameObject asset)
        {
            var placed = (GameObject)PrefabUtility.InstantiatePrefab(asset);
            Undo.RegisterCreatedObjectUndo(placed, "Add Celsmith Stage");
            return placed;
        }
    }
}
