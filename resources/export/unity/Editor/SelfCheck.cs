using System.Globalization;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celsmith.{{Look}}
{
    /// <summary>Renders the reference view with the project's own URP settings, and compares it with reference.png.</summary>
    static class SelfCheck
    {
        const string PicturePath = "Temp/{{Look}}.png";

        /// <summary>Gives what it found. The open scene must be empty.</summary>
        public static string Run()
        {
            var reference = new Texture2D(1, 1);
            bool wasAsynchronous = ShaderUtil.allowAsyncCompilation;
            try
            {
                if (!reference.LoadImage(File.ReadAllBytes(FileUtil.GetPhysicalPath($"{Stage.Folder}/reference.png"))))
                {
                    throw new InvalidDataException("reference.png cannot be read.");
                }
                // Or else the picture would show the editor's placeholder shader.
                ShaderUtil.allowAsyncCompilation = false;
                return Compare(new Stage(), reference);
            }
            finally
            {
                ShaderUtil.allowAsyncCompilation = wasAsynchronous;
                Object.DestroyImmediate(reference);
            }
        }

        static string Compare(Stage stage, Texture2D reference)
        {
            Color32[] picture = Render(stage.Camera, reference.width, reference.height);
            int layers = stage.Camera.cullingMask;
            stage.Camera.cullingMask = 0;
            Color32[] empty = Render(stage.Camera, reference.width, reference.height);
            stage.Camera.cullingMask = layers;
            double share = Match.Share(reference.GetPixels32(), picture, empty);
            Save(picture, reference.width, reference.height);

            ScreenLook look = ScreenLook.Load();
            bool lacksChain = look.materials[look.variants.shown] != null && CelsmithScreen.LastCamera != stage.Camera;
            return $"{(100 * share).ToString("F1", CultureInfo.InvariantCulture)}% of pixels match reference.png. Unity's picture is {PicturePath}." +
                (lacksChain ? " The screen chain did not run: add Celsmith {{Look}} to the renderer's features." : "");
        }

        static Color32[] Render(Camera camera, int width, int height)
        {
            RenderTexture target = RenderTexture.GetTemporary(width, height, 24, RenderTextureFormat.ARGBHalf);
            var read = new Texture2D(width, height, TextureFormat.RGBAFloat, false, true);
            RenderTexture before = RenderTexture.active;
            try
            {
                camera.aspect = (float)width / height;
                RenderPipeline.SubmitRenderRequest(camera, new RenderPipeline.StandardRequest { destination = target });
                RenderTexture.active = target;
                read.ReadPixels(new Rect(0, 0, width, height), 0, 0);
                return System.Array.ConvertAll(read.GetPixels(), it => (Color32)new Color(it.r, it.g, it.b).gamma);
            }
            finally
            {
                camera.ResetAspect();
                RenderTexture.active = before;
                RenderTexture.ReleaseTemporary(target);
                Object.DestroyImmediate(read);
            }
        }

        static void Save(Color32[] picture, int width, int height)
        {
            var image = new Texture2D(width, height, TextureFormat.RGBA32, false, false);
            image.SetPixels32(picture);
            File.WriteAllBytes(PicturePath, image.EncodeToPNG());
            Object.DestroyImmediate(image);
        }
    }
}
