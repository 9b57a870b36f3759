using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celsmith.{{Look}}
{
    /// <summary>Gives the material for a place between variants, and owns the copies that this takes.</summary>
    class MaterialMixer : IDisposable
    {
        class Copy
        {
            public Material material;
            public float share;
        }

        readonly Dictionary<(Material, Material), Copy> copies = new Dictionary<(Material, Material), Copy>();

        public static bool IsCopy(Material material) => material.hideFlags == HideFlags.DontSave;

        /// <summary>The asset itself where that will do, unless <c>isOwn</c> asks for one that may be changed.</summary>
        public Material Mix(Material[] ofVariants, VariantMix mix, bool isOwn = false)
        {
            Material nearer = ofVariants[mix.nearer];
            Material farther = ofVariants[mix.farther] != null ? ofVariants[mix.farther] : nearer;
            if (nearer == null || (nearer == farther && !isOwn))
            {
                return nearer;
            }
            if (!copies.TryGetValue((nearer, farther), out Copy copy))
            {
                copy = new Copy { material = new Material(nearer) { hideFlags = HideFlags.DontSave } };
                copies.Add((nearer, farther), copy);
            }
            if (nearer != farther && copy.share != mix.share)
            {
                copy.share = mix.share;
                BlendValues(copy.material, nearer, farther, mix.share);
            }
            return copy.material;
        }

        public void Dispose()
        {
            foreach (Copy copy in copies.Values)
            {
                CoreUtils.Destroy(copy.material);
            }
            copies.Clear();
        }

        // Material.Lerp would blend choices and ids too, and colours as sRGB.
        static void BlendValues(Material target, Material nearer, Material farther, float share)
        {
            Shader shader = nearer.shader;
            for (int i = 0; i < shader.GetPropertyCount(); ++i)
            {
                int id = shader.GetPropertyNameId(i);
                if (!farther.HasProperty(id))
                {
                    continue;
                }
                switch (shader.GetPropertyType(i))
                {
                    case ShaderPropertyType.Color:
                        target.SetColor(id, Color.Lerp(nearer.GetColor(id).linear, farther.GetColor(id).linear, share).gamma);
                        break;
                    case ShaderPropertyType.Vector:
                        target.SetVector(id, Vector4.Lerp(nearer.GetVector(id), farther.GetVector(id), share));
                        break;
                    case ShaderPropertyType.Range when Array.IndexOf(shader.GetPropertyAttributes(i), "IntRange") < 0:
                        target.SetFloat(id, Mathf.Lerp(nearer.GetFloat(id), farther.GetFloat(id), share));
                        break;
                }
            }
        }
    }
}
