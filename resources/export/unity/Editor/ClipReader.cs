using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Makes a clip of a glTF animation.</summary>
    static class ClipReader
    {
        public static AnimationClip Read(ExportFile file, Json animation, Hierarchy hierarchy, bool loops)
        {
            var bindings = new List<EditorCurveBinding>();
            var curves = new List<AnimationCurve>();
            foreach (Json channel in animation["channels"].Items)
            {
                int node = channel["target"]["node"].Whole;
                string kind = channel["target"]["path"].Text;
                Json sampler = animation["samplers"][channel["sampler"].Whole];
                (string name, float factor)[] properties = PropertiesOf(kind, hierarchy.Transforms[node]);
                var track = new Track(file.Floats(sampler["input"]), file.Floats(sampler["output"]), properties.Length,
                    sampler["interpolation"].Text, kind == "rotation");
                Type owner = kind == "weights" ? typeof(SkinnedMeshRenderer) : typeof(Transform);
                for (int i = 0; i < properties.Length; ++i)
                {
                    bindings.Add(EditorCurveBinding.FloatCurve(hierarchy.Paths[node], owner, properties[i].name));
                    curves.Add(track.Curve(i, properties[i].factor));
                }
            }
            var clip = new AnimationClip();
            AnimationUtility.SetEditorCurves(clip, bindings.ToArray(), curves.ToArray());
            AnimationClipSettings settings = AnimationUtility.GetAnimationClipSettings(clip);
            settings.loopTime = loops;
            AnimationUtility.SetAnimationClipSettings(clip, settings);
            return clip;
        }

        // The factors negate X.
        static (string, float)[] PropertiesOf(string kind, Transform target)
        {
            (string, float)[] Parts(string name, params float[] factors) => factors.Select((it, i) => ($"{name}.{"xyzw"[i]}", it)).ToArray();
            switch (kind)
            {
                case "translation":
                    return Parts("m_LocalPosition", -1, 1, 1);
                case "rotation":
                    return Parts("m_LocalRotation", 1, -1, -1, 1);
                case "scale":
                    return Parts("m_LocalScale", 1, 1, 1);
                default:
                    Mesh mesh = target.GetComponent<SkinnedMeshRenderer>().sharedMesh;
                    return Enumerable.Range(0, mesh.blendShapeCount).Select(it => ("blendShape." + mesh.GetBlendShapeName(it), MeshReader.FullShape)).ToArray();
            }
        }

        /// <summary>Unity's curves are all cubic, so each kind of glTF key is given the slopes that mean the same.</summary>
        class Track
        {
            readonly float[] times;
            readonly float[] numbers;
            readonly int width;
            readonly string interpolation;
            readonly bool isRotation;

            public Track(float[] times, float[] numbers, int width, string interpolation, bool isRotation)
            {
                (this.times, this.numbers, this.width, this.interpolation, this.isRotation) = (times, numbers, width, interpolation, isRotation);
                // A rotation and its negative are the same, but the way between two keys is short for only one of them.
                for (int key = 1; isRotation && interpolation == "LINEAR" && key < times.Length; ++key)
                {
                    float sign = Dot(key - 1, key) < 0 ? -1 : 1;
                    for (int i = key * width; i < (key + 1) * width; ++i)
                    {
                        numbers[i] *= sign;
                    }
                }
            }

            public AnimationCurve Curve(int component, float factor)
            {
                var keys = new Keyframe[times.Length];
                for (int key = 0; key < keys.Length; ++key)
                {
                    float At(int row) => numbers[row * width + component] * factor;
                    keys[key] = interpolation switch
                    {
                        "CUBICSPLINE" => new Keyframe(times[key], At(3 * key + 1), At(3 * key), At(3 * key + 2)),
                        "STEP" => new Keyframe(times[key], At(key), float.PositiveInfinity, float.PositiveInfinity),
                        _ => new Keyframe(times[key], At(key), Slope(key, key - 1, component) * factor, Slope(key, key + 1, component) * factor),
                    };
                }
                return new AnimationCurve(keys);
            }

            float Dot(int first, int second) => Enumerable.Range(0, width).Sum(i => numbers[first * width + i] * numbers[second * width + i]);

            // At `key`, on the way to or from `other`: along a line, or for a rotation along an arc.
            float Slope(int key, int other, int component)
            {
                if (other < 0 || other >= times.Length || times[other] == times[key])
                {
                    return 0;
                }
                double cosine = isRotation ? Math.Min(Dot(key, other), 1) : 1;
                double angle = Math.Acos(cosine);
                double pace = angle > 1e-4 ? angle / Math.Sin(angle) : 1;
                return (float)(pace * (numbers[other * width + component] - cosine * numbers[key * width + component]) / (times[other] - times[key]));
            }
        }
    }
}
