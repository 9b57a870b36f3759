using System;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    [Flags]
    public enum LightGroups
    {
        Hero = 1,
        Extras = 2,
        Set = 4,
    }

    /// <summary>Makes any light shine on this look's materials as a light of Celsmith's does.</summary>
    [ExecuteAlways, DisallowMultipleComponent, RequireComponent(typeof(Light))]
    public class CelsmithLight : MonoBehaviour
    {
        const LightGroups AllGroups = LightGroups.Hero | LightGroups.Extras | LightGroups.Set;

        public LightGroups shinesOn = AllGroups;
        public bool hasSoftShadow;
        [Tooltip("A lamp that colours what it reaches, and shades nothing.")]
        public bool onlyTints;
        [Tooltip("The steps in which a lamp's pool fades; 0 for none.")]
        public int bands;
        [Tooltip("A lamp is as bright, all through its range, as URP makes it at this distance.")]
        public float matchedDistance = 1;
        public float coneSoftness = 0.2f;

        void OnEnable() => LightStylePass.Add(GetComponent<Light>(), this);

        void OnDisable() => LightStylePass.Remove(GetComponent<Light>());

        /// <summary>As <c>styleOf</c> in Lights.hlsl reads them.</summary>
        internal (Vector4, Vector4) Pack(Light lamp)
        {
            int bits = (int)(AllGroups & ~shinesOn) | (onlyTints ? 8 : 0) | (hasSoftShadow ? 16 : 0) | (Math.Max(bands, 0) << 5);
            float gain = 1 / Mathf.Max(matchedDistance * matchedDistance, 1e-12f);
            float softness = lamp.type == LightType.Spot ? Mathf.Max(coneSoftness, 1e-3f) : 0;
            Vector3 toLight = -transform.forward;
            return (new Vector4(bits, gain, lamp.range, softness),
                new Vector4(toLight.x, toLight.y, toLight.z, Mathf.Cos(0.5f * lamp.spotAngle * Mathf.Deg2Rad)));
        }
    }
}
