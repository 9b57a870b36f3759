using System;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Switches every model, rig, sky and screen chain of this look, while the game runs.</summary>
    public static class Variants
    {
        internal static event Action Changed;

        static string first;
        static string second;
        static float share;
        static bool hasWarned;

        public static void Show(string name) => Blend(name, name, 0);

        /// <summary>Numbers, colours and lights blend. All else switches half way.</summary>
        public static void Blend(string from, string to, float amount)
        {
            (first, second, share, hasWarned) = (from, to, Mathf.Clamp01(amount), false);
            Changed?.Invoke();
        }

        internal static VariantMix Among(VariantList list)
        {
            if (first == null || !Application.isPlaying)
            {
                return new VariantMix(list.shown, list.shown, 0);
            }
            return new VariantMix(IndexOf(first, list), IndexOf(second, list), share);
        }

        static int IndexOf(string name, VariantList list)
        {
            int index = Array.IndexOf(list.names, name);
            if (index < 0 && list.names.Length > 1 && !hasWarned)
            {
                hasWarned = true;
                Debug.LogWarning($"The look has no variant \"{name}\". It has: {string.Join(", ", list.names)}");
            }
            return index < 0 ? list.shown : index;
        }

        // Statics outlive a play session where the editor does not reload its domain.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Forget() => first = null;
    }

    [Serializable]
    public class VariantList
    {
        public string[] names = { "" };
        public int shown;
    }

    /// <summary>A place between two variants.</summary>
    public readonly struct VariantMix
    {
        public readonly int nearer;
        public readonly int farther;
        /// <summary>Of the farther one: at most a half.</summary>
        public readonly float share;

        public VariantMix(int from, int to, float amount)
        {
            share = from == to ? 0 : Mathf.Min(amount, 1 - amount);
            nearer = amount < 0.5f ? from : to;
            farther = share == 0 ? nearer : from + to - nearer;
        }
    }
}
