using System;
using System.Linq;
using UnityEngine;
using N = System.Numerics;

/// <summary>Plays clips and deforms meshes, as Unity's manual says that it does.</summary>
static class Posing
{
    public static void Sample(GameObject root, AnimationClip clip, float time)
    {
        foreach (var curves in clip.curves.GroupBy(it => (it.path, kind: it.property.Split('.')[0])))
        {
            Transform target = curves.Key.path.Split('/').Aggregate(root.transform, (parent, name) => parent.children.Single(it => it.name == name));
            float Part(char axis) => curves.Single(it => it.property == $"{curves.Key.kind}.{axis}").curve.Evaluate(time);
            switch (curves.Key.kind)
            {
                case "m_LocalPosition":
                    target.localPosition = new(Part('x'), Part('y'), Part('z'));
                    break;
                case "m_LocalRotation":
                    target.localRotation = new(Part('x'), Part('y'), Part('z'), Part('w'));
                    break;
                case "m_LocalScale":
                    target.localScale = new(Part('x'), Part('y'), Part('z'));
                    break;
                default:
                    SkinnedMeshRenderer skin = target.GetComponent<SkinnedMeshRenderer>();
                    foreach (var shape in curves)
                    {
                        skin.SetBlendShapeWeight(skin.sharedMesh.GetBlendShapeIndex(shape.property["blendShape.".Length..]), shape.curve.Evaluate(time));
                    }
                    break;
            }
        }
    }

    public static Mesh MeshOf(Renderer renderer) => (renderer as SkinnedMeshRenderer)?.sharedMesh ?? renderer.GetComponent<MeshFilter>().sharedMesh;

    public static N.Vector3[] WorldVertices(Renderer renderer)
    {
        Mesh mesh = MeshOf(renderer);
        var skin = renderer as SkinnedMeshRenderer;
        N.Matrix4x4[] joints = mesh.bindposes?.Zip(skin.bones, (bind, bone) => bind.plain * bone.ToWorld).ToArray();
        N.Matrix4x4 toWorld = renderer.transform.ToWorld;
        return mesh.vertices.Select((vertex, i) =>
        {
            N.Vector3 shaped = vertex.Plain;
            for (int shape = 0; shape < mesh.shapes.Count; ++shape)
            {
                shaped += mesh.shapes[shape].moves[i].Plain * skin.GetBlendShapeWeight(shape) / mesh.shapes[shape].full;
            }
            return N.Vector3.Transform(shaped, joints == null ? toWorld : Blended(joints, mesh.boneWeights[i]));
        }).ToArray();
    }

    static N.Matrix4x4 Blended(N.Matrix4x4[] joints, BoneWeight w) => w.weight0 >= w.weight1 && w.weight1 >= w.weight2 && w.weight2 >= w.weight3
        ? joints[w.boneIndex0] * w.weight0 + joints[w.boneIndex1] * w.weight1 + joints[w.boneIndex2] * w.weight2 + joints[w.boneIndex3] * w.weight3
        : throw new InvalidOperationException("Unity wants a vertex's weights in falling order");
}
