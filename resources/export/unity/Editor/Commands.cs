using System;
using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    public static class Commands
    {
        const string Menu = "Tools/Celsmith/{{Look}}/";

        [MenuItem(Menu + "Add to Scene")]
        public static void AddToScene() => Run(() => Selection.activeObject = new Stage().Rig);

        [MenuItem(Menu + "Apply to Selection")]
        public static void ApplyToSelection() => Run(() => OwnImport.Dress(Selection.activeGameObject));

        [MenuItem(Menu + "Apply to Selection", true)]
        public static bool HasSelection() => Selection.activeGameObject != null && Selection.activeGameObject.scene.IsValid();

        [MenuItem(Menu + "Check Against Reference")]
        public static void CheckAgainstReference()
        {
            if (EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
            {
                Run(() =>
                {
                    EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
                    Debug.Log("Celsmith: " + SelfCheck.Run());
                });
            }
        }

        [MenuItem(Menu + "Check Against Reference", true)]
        public static bool IsEditing() => !Application.isPlaying;

        static void Run(Action command)
        {
            if (UniversalRenderPipeline.asset == null || PlayerSettings.colorSpace != ColorSpace.Linear)
            {
                Debug.LogError("Celsmith: a look needs URP and the linear colour space. See Project Settings > Graphics and Player.");
                return;
            }
            try
            {
                command();
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException)
            {
                Debug.LogError("Celsmith: " + error.Message);
            }
        }
    }
}
