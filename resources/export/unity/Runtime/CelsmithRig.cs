using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celsmith.{{Look}}
{
    /// <summary>The look's own lights, ambient light and ground.</summary>
    [ExecuteAlways, DisallowMultipleComponent]
    public class CelsmithRig : MonoBehaviour
    {
        [Serializable]
        public class LightState
        {
            public Vector3 position;
            public float pitch;
            public float yaw;
            /// <summary>Linear.</summary>
            public Vector3 color;
            public float intensity;
            public float matchedDistance;
            public float range;
            public float spotAngle;
            public float coneSoftness;
            public int bands;
            public bool onlyTints;
            public LightGroups shinesOn;
            public bool castsShadow;
            public bool hasSoftShadow;
        }

        [Serializable]
        public class Lamp
        {
            public CelsmithLight style;
            public LightState[] ofVariants;
        }

        [Tooltip("The look's materials take its ambient light, and not the scene's.")]
        public bool givesAmbient = true;
        [HideInInspector] public VariantList variants = new VariantList();
        [HideInInspector] public Lamp[] lamps = { };
        [HideInInspector] public Renderer ground;
        /// <summary>In each variant; 0 where it has no ground.</summary>
        [HideInInspector] public float[] groundRadii = { };
        /// <summary>Holds the lights that turn with the camera. It is unturned for a camera that has <c>cameraRotation</c>.</summary>
        [HideInInspector] public Transform onCamera;
        [HideInInspector] public Quaternion cameraRotation;

        static readonly int HasAmbientId = Shader.PropertyToID("{{look}}_has_ambient");

        /// <summary>The one that was enabled last, if it still is.</summary>
        internal static CelsmithRig Present { get; private set; }

        bool hasLeftShownVariant;

        public void Show(VariantMix mix)
        {
            foreach (Lamp lamp in lamps)
            {
                if (lamp.style != null)
                {
                    SetLight(lamp.style, lamp.ofVariants[mix.nearer], lamp.ofVariants[mix.farther], mix.share);
                }
            }
            if (ground != null)
            {
                SetGround(groundRadii[mix.nearer], groundRadii[mix.farther], mix.share);
            }
        }

        void SetGround(float nearer, float farther, float share)
        {
            ground.enabled = nearer > 0;
            if (ground.enabled)
            {
                float radius = farther > 0 ? Mathf.Lerp(nearer, farther, share) : nearer;
                ground.transform.localScale = new Vector3(radius, radius, radius);
            }
        }

        static void SetLight(CelsmithLight style, LightState nearer, LightState farther, float share)
        {
            style.transform.localPosition = Vector3.Lerp(nearer.position, farther.position, share);
            style.transform.localRotation =
                Quaternion.Euler(Mathf.Lerp(nearer.pitch, farther.pitch, share), Mathf.LerpAngle(nearer.yaw, farther.yaw, share), 0);
            style.matchedDistance = Mathf.Lerp(nearer.matchedDistance, farther.matchedDistance, share);
            style.coneSoftness = Mathf.Lerp(nearer.coneSoftness, farther.coneSoftness, share);
            (style.shinesOn, style.bands) = (nearer.shinesOn, nearer.bands);
            (style.onlyTints, style.hasSoftShadow) = (nearer.onlyTints, nearer.hasSoftShadow);

            Light light = style.GetComponent<Light>();
            Vector3 color = Vector3.Lerp(nearer.color, farther.color, share);
            light.color = new Color(color.x, color.y, color.z).gamma;
            light.intensity = Mathf.Lerp(nearer.intensity, farther.intensity, share) * style.matchedDistance * style.matchedDistance;
            light.enabled = light.intensity > 0;
            light.shadows = nearer.castsShadow ? LightShadows.Soft : LightShadows.None;
            if (light.type != LightType.Directional)
            {
                light.range = Mathf.Lerp(nearer.range, farther.range, share);
            }
            if (light.type == LightType.Spot)
            {
                light.spotAngle = Mathf.Lerp(nearer.spotAngle, farther.spotAngle, share);
                light.innerSpotAngle = light.spotAngle * Mathf.Clamp01(1 - style.coneSoftness);
            }
        }

        void OnEnable()
        {
            Present = this;
            RenderPipelineManager.beginCameraRendering += BeginCamera;
            Variants.Changed += FollowVariant;
            FollowVariant();
        }

        void OnDisable()
        {
            Present = Present == this ? null : Present;
            RenderPipelineManager.beginCameraRendering -= BeginCamera;
            Variants.Changed -= FollowVariant;
            Shader.SetGlobalFloat(HasAmbientId, 0);
        }

        // What the game has changed on a light stays, until another variant is asked for.
        void FollowVariant()
        {
            VariantMix mix = Variants.Among(variants);
            hasLeftShownVariant |= mix.nearer != variants.shown || mix.share > 0;
            if (hasLeftShownVariant)
            {
                Show(mix);
            }
        }

        void BeginCamera(ScriptableRenderContext context, Camera camera)
        {
            Present = this;
            Shader.SetGlobalFloat(HasAmbientId, givesAmbient ? 1 : 0);
            Shader.SetGlobalVector(ChainBuffers.GroundIsDrawnId, Vector4.zero);
            if (onCamera != null && camera.cameraType == CameraType.Game)
            {
                onCamera.rotation = camera.transform.rotation * Quaternion.Inverse(cameraRotation);
            }
        }
    }
}
