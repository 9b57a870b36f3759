using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>Runs the look's screen chain over all that a camera shows, before anything transparent.</summary>
    [DisallowMultipleRendererFeature("Celsmith {{Look}}")]
    public class CelsmithScreen : ScriptableRendererFeature
    {
        [Tooltip("Objects on other layers are left as they are.")]
        public LayerMask layers = -1;
        public bool showsInSceneView = true;

        /// <summary>What the look's own fog is measured from. Without one it is the rig, or else a fixed distance.</summary>
        public static Transform Subject { get; set; }

        /// <summary>The last camera that a chain ran for.</summary>
        public static Camera LastCamera { get; private set; }

        readonly MaterialMixer mixer = new MaterialMixer();
        ScreenLook look;
        ChainPass pass;
        bool hasWarned;

        public override void Create() => pass = new ChainPass();

        public override void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData)
        {
            CameraType type = renderingData.cameraData.cameraType;
            // An overlay camera draws onto a picture that is restyled already.
            if (!(type == CameraType.Game || (type == CameraType.SceneView && showsInSceneView)) ||
                renderingData.cameraData.renderType != CameraRenderType.Base)
            {
                return;
            }
            look = look != null ? look : ScreenLook.Load();
            if (look == null)
            {
                WarnOnce("Resources/{{Look}}.{{suffix}} is missing or did not import");
                return;
            }
            VariantMix mix = Variants.Among(look.variants);
            Material material = mixer.Mix(look.materials, mix);
            if (material == null)
            {
                return;
            }
            if (renderingData.cameraData.cameraTargetDescriptor.dimension != TextureDimension.Tex2D)
            {
                WarnOnce("it does not support single-pass stereo");
                return;
            }
            LastCamera = renderingData.cameraData.camera;
            pass.Prepare(look, look.chains[mix.nearer], material, layers, LastCamera);
            renderer.EnqueuePass(pass);
        }

        protected override void Dispose(bool disposing) => mixer.Dispose();

        void WarnOnce(string reason)
        {
            if (!hasWarned)
            {
                hasWarned = true;
                Debug.LogWarning($"The Celsmith screen chain does not run: {reason}.");
            }
        }
    }
}
