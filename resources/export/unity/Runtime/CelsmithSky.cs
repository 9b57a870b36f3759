using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Keeps a camera's sky on the shown variant.</summary>
    [RequireComponent(typeof(Skybox))]
    public class CelsmithSky : MonoBehaviour
    {
        [HideInInspector] public VariantList variants;
        [HideInInspector] public Material[] ofVariants;

        readonly MaterialMixer mixer = new MaterialMixer();

        void OnEnable()
        {
            Variants.Changed += Follow;
            Follow();
        }

        void OnDisable() => Variants.Changed -= Follow;

        void OnDestroy() => mixer.Dispose();

        void Follow() => GetComponent<Skybox>().material = mixer.Mix(ofVariants, Variants.Among(variants));
    }
}
