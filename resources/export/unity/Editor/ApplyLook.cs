using UnityEditor;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    static class ApplyLook
    {
        const string Menu = "Tools/Celsmith/{{Look}}/";

        [MenuItem(Menu + "Add to Scene")]
        static void AddToScene()
        {
            // glTFast makes a lone top node the root, with its transform, and the look measures from the file's origin.
            var origin = new GameObject("Celsmith Model");
            Undo.RegisterCreatedObjectUndo(origin, "Apply Celsmith Look");
            Place("{{model_guid}}", origin.transform);
            Apply(origin);
        }

        [MenuItem(Menu + "Apply to Selection")]
        static void ApplyToSelection() => Apply(Selection.activeGameObject);

        [MenuItem(Menu + "Apply to Selection", true)]
        static bool HasSelection() => Selection.activeGameObject != null && Selection.activeGameObject.scene.IsValid();

        static GameObject Place(string guid, Transform parent = null)
        {
            var asset = AssetDatabase.LoadAssetAtPath<GameObject>(AssetDatabase.GUIDToAssetPath(guid));
            var placed = (GameObject)PrefabUtility.InstantiatePrefab(asset, parent);
            Undo.RegisterCreatedObjectUndo(placed, "Apply Celsmith Look");
            return placed;
        }

        static void Apply(GameObject model)
        {
            if (PlayerSettings.colorSpace != ColorSpace.Linear)
            {
                Debug.LogWarning("A Celsmith look needs the linear colour space: see Project Settings > Player.");
            }
            Renderer[] renderers = model.GetComponentsInChildren<Renderer>(true);
            Undo.RecordObjects(renderers, "Apply Celsmith Look");
            CelsmithLook look = Place("{{rig_guid}}").GetComponent<CelsmithLook>();
            look.model = model.transform;
            look.Dress();
            PrefabUtility.RecordPrefabInstancePropertyModifications(look);
            foreach (Renderer renderer in renderers)
            {
                PrefabUtility.RecordPrefabInstancePropertyModifications(renderer);
            }
            Selection.activeObject = look;
        }
    }
}
