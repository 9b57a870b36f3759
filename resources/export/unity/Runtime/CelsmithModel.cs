using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celsmith.{{Look}}
{
    /// <summary>Keeps one instance's face shading on its own head bone, and its materials on the shown variant.</summary>
    [ExecuteAlways, DisallowMultipleComponent]
    public class CelsmithModel : MonoBehaviour
    {
        [Serializable]
        public class Slot
        {
            public Renderer renderer;
            public int index;
            public Material[] ofVariants;
            [NonSerialized] internal Material worn;
        }

        [Tooltip("The head is a ball that faces forward. The three vectors place it in this bone's space.")]
        public Transform headBone;
        public Vector3 headRight;
        public Vector3 headUp;
        public Vector3 headCentre;
        [HideInInspector] public VariantList variants = new VariantList();
        [HideInInspector] public Slot[] slots = { };

        static readonly int RightId = Shader.PropertyToID("head_bone_right");
        static readonly int UpId = Shader.PropertyToID("head_bone_up");
        static readonly int CentreId = Shader.PropertyToID("head_bone_centre");

        readonly MaterialMixer mixer = new MaterialMixer();
        readonly HashSet<Material> headMaterials = new HashSet<Material>();
        MaterialPropertyBlock editorValues;

        static bool ReadsHead(Material material) =>
            material != null && (material.HasProperty(CentreId) || material.HasProperty(RightId) || material.HasProperty(UpId));

        void OnEnable()
        {
            RenderPipelineManager.beginContextRendering += FollowHead;
            if (Application.IsPlaying(this))
            {
                Array.ForEach(slots, KeepGamesChoice);
                Variants.Changed += Dress;
                Dress();
            }
        }

        void OnDisable()
        {
            RenderPipelineManager.beginContextRendering -= FollowHead;
            Variants.Changed -= Dress;
            if (editorValues != null)
            {
                editorValues = null;
                GiveEditorValues();
            }
        }

        void OnDestroy()
        {
            // The renderers may outlive this script.
            foreach (Slot slot in slots)
            {
                if (slot.renderer != null && slot.worn != null && MaterialMixer.IsCopy(slot.worn))
                {
                    Wear(slot, slot.ofVariants[Variants.Among(variants).nearer]);
                }
            }
            mixer.Dispose();
        }

        /// <summary>A material that the game has put in a slot stays there, in every variant.</summary>
        static void KeepGamesChoice(Slot slot)
        {
            Material[] materials = slot.renderer != null ? slot.renderer.sharedMaterials : Array.Empty<Material>();
            Material present = slot.index < materials.Length ? materials[slot.index] : null;
            if (present != null && !MaterialMixer.IsCopy(present) && Array.IndexOf(slot.ofVariants, present) < 0)
            {
                slot.ofVariants = Array.ConvertAll(slot.ofVariants, _ => present);
            }
        }

        // The SRP Batcher takes any number of materials with one shader, but no renderer with a property block. So each
        // instance has its own copies of the few materials that read the head.
        void Dress()
        {
            VariantMix mix = Variants.Among(variants);
            headMaterials.Clear();
            foreach (Slot slot in slots)
            {
                bool readsHead = ReadsHead(slot.ofVariants[mix.nearer]);
                Material material = mixer.Mix(slot.ofVariants, mix, readsHead);
                if (readsHead)
                {
                    headMaterials.Add(material);
                }
                if (slot.renderer != null && !ReferenceEquals(material, slot.worn))
                {
                    Wear(slot, material);
                }
            }
        }

        static void Wear(Slot slot, Material material)
        {
            Material[] materials = slot.renderer.sharedMaterials;
            if (slot.index < materials.Length)
            {
                materials[slot.index] = slot.worn = material;
                slot.renderer.sharedMaterials = materials;
            }
        }

        void FollowHead(ScriptableRenderContext context, List<Camera> cameras)
        {
            Transform bone = headBone != null ? headBone : transform;
            Vector3 right = Axes.Mirrored(bone.TransformVector(headRight));
            Vector3 up = Axes.Mirrored(bone.TransformVector(headUp));
            Vector3 centre = Axes.Mirrored(bone.TransformPoint(headCentre));
            foreach (Material material in headMaterials)
            {
                material.SetVector(RightId, right);
                material.SetVector(UpId, up);
                material.SetVector(CentreId, centre);
            }
            if (!Application.IsPlaying(this))
            {
                // Outside play mode a copy would be saved with the scene, where a property block is not.
                editorValues ??= new MaterialPropertyBlock();
                editorValues.SetVector(RightId, right);
                editorValues.SetVector(UpId, up);
                editorValues.SetVector(CentreId, centre);
                GiveEditorValues();
            }
        }

        void GiveEditorValues()
        {
            foreach (Slot slot in slots)
            {
                if (slot.renderer != null && ReadsHead(slot.ofVariants[variants.shown]))
                {
                    slot.renderer.SetPropertyBlock(editorValues);
                }
            }
        }
    }
}
