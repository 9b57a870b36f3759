using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Celsmith.{{Look}}
{
    /// <summary>Makes one mesh of a glTF mesh, with a submesh for each primitive, and with X negated.</summary>
    class MeshReader
    {
        /// <summary>Unity's weight of a blend shape that is fully on.</summary>
        public const float FullShape = 100;

        readonly ExportFile file;
        readonly Json source;
        readonly IReadOnlyList<Json> primitives;

        public MeshReader(ExportFile file, Json source) => (this.file, this.source, primitives) = (file, source, source["primitives"].Items);

        public Mesh Read(Json skin)
        {
            Vector3[] positions = Vectors(it => it["attributes"]["POSITION"]);
            var mesh = new Mesh { indexFormat = positions.Length > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16 };
            mesh.vertices = positions;
            mesh.normals = Vectors(it => it["attributes"]["NORMAL"]);
            mesh.tangents = Items(Attribute("TANGENT"), 4, (n, i) => new Vector4(-n[i], n[i + 1], n[i + 2], -n[i + 3]));
            mesh.colors = Items(Attribute("COLOR_0"), 4, (n, i) => new Color(n[i], n[i + 1], n[i + 2], n[i + 3]));
            for (int set = 0; set < 2; ++set)
            {
                mesh.SetUVs(set, Items(Attribute($"TEXCOORD_{set}"), 2, (n, i) => new Vector2(n[i], 1 - n[i + 1])));
                // As `hullData` in Mesh.hlsl reads them.
                float[] zw = Attribute($"TEXCOORD_{2 * set + 3}");
                mesh.SetUVs(set + 2, Items(Attribute($"TEXCOORD_{2 * set + 2}"), 2, (n, i) => new Vector4(n[i], n[i + 1], zw[i] + {{hull_mark}}, zw[i + 1])));
            }
            AddTriangles(mesh);
            AddBlendShapes(mesh);
            if (skin.Exists)
            {
                float[] weights = Attribute("WEIGHTS_0");
                ushort[] joints = primitives.SelectMany(it => file.Joints(it["attributes"]["JOINTS_0"])).ToArray();
                mesh.boneWeights = Items(weights, 4, (_, i) => WeightAt(weights, joints, i));
                mesh.bindposes = Items(file.Floats(skin["inverseBindMatrices"]), 16, MirroredMatrix);
            }
            return mesh;
        }

        static T[] Items<T>(float[] numbers, int width, Func<float[], int, T> make)
        {
            var items = new T[numbers.Length / width];
            for (int i = 0; i < items.Length; ++i)
            {
                items[i] = make(numbers, i * width);
            }
            return items;
        }

        float[] Joined(Func<Json, Json> accessorOf)
        {
            var numbers = new List<float>();
            foreach (Json primitive in primitives)
            {
                numbers.AddRange(file.Floats(accessorOf(primitive)));
            }
            return numbers.ToArray();
        }

        float[] Attribute(string name) => Joined(it => it["attributes"][name]);

        Vector3[] Vectors(Func<Json, Json> accessorOf) => Items(Joined(accessorOf), 3, (n, i) => new Vector3(-n[i], n[i + 1], n[i + 2]));

        void AddTriangles(Mesh mesh)
        {
            mesh.subMeshCount = primitives.Count;
            int first = 0;
            for (int submesh = 0; submesh < primitives.Count; ++submesh)
            {
                int[] indices = Array.ConvertAll(file.Indices(primitives[submesh]["indices"]), it => it + first);
                // Unity's front faces run clockwise.
                for (int i = 0; i < indices.Length; i += 3)
                {
                    (indices[i + 1], indices[i + 2]) = (indices[i + 2], indices[i + 1]);
                }
                mesh.SetTriangles(indices, submesh);
                first += file.Json["accessors"][primitives[submesh]["attributes"]["POSITION"].Whole]["count"].Whole;
            }
        }

        void AddBlendShapes(Mesh mesh)
        {
            var names = new UniqueNames();
            IReadOnlyList<Json> shapes = source["extras"]["targetNames"].Items;
            for (int shape = 0; shape < shapes.Count; ++shape)
            {
                mesh.AddBlendShapeFrame(names.Take(shapes[shape].Text), FullShape, Vectors(it => it["targets"][shape]["POSITION"]),
                    Vectors(it => it["targets"][shape]["NORMAL"]), null);
            }
        }

        // Unity wants the heaviest first.
        static BoneWeight WeightAt(float[] weights, ushort[] joints, int at)
        {
            int[] order = Enumerable.Range(at, 4).OrderByDescending(it => weights[it]).ToArray();
            return new BoneWeight
            {
                boneIndex0 = joints[order[0]], weight0 = weights[order[0]],
                boneIndex1 = joints[order[1]], weight1 = weights[order[1]],
                boneIndex2 = joints[order[2]], weight2 = weights[order[2]],
                boneIndex3 = joints[order[3]], weight3 = weights[order[3]],
            };
        }

        static Matrix4x4 MirroredMatrix(float[] numbers, int at)
        {
            var matrix = new Matrix4x4();
            for (int i = 0; i < 16; ++i)
            {
                (int row, int column) = (i % 4, i / 4);
                matrix[row, column] = (row == 0) != (column == 0) ? -numbers[at + i] : numbers[at + i];
            }
            return matrix;
        }
    }
}
