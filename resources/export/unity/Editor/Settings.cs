using UnityEngine;

namespace Celsmith.{{Look}}
{
    // What the export's files hold under `extras`. SettingsReader fills every field.

    public class Outfit
    {
        /// <summary>Of the material whose place it takes.</summary>
        public string name;
        public Material[] ofVariants;
    }

    public class HeadSettings
    {
        public string bone;
        public Vector3 right;
        public Vector3 up;
        public Vector3 centre;
    }

    public class ModelSettings
    {
        public VariantList variants;
        public Outfit[] outfits;
        public HeadSettings head;
    }

    public class LightSettings
    {
        public string name;
        public LightType type;
        public bool followsCamera;
        public CelsmithRig.LightState[] states;
    }

    public class RigSettings
    {
        public VariantList variants;
        public Outfit[] outfits;
        public Vector3 pivot;
        public Quaternion cameraRotation;
        public LightSettings[] lights;
        public float[] groundRadii;
    }

    public class PlacedModel
    {
        public string path;
        public Vector3 position;
        public Quaternion rotation;
        public Vector3 scale;
    }

    public class CameraSettings
    {
        public VariantList variants;
        public Material[] skies;
        public Vector3 position;
        public Quaternion rotation;
        public float fieldOfView;
        /// <summary>0 for a perspective.</summary>
        public float orthographicSize;
        public float near;
        public float far;
        public PlacedModel[] models;
    }
}
