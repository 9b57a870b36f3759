using System.Collections.Generic;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Makes the objects and renderers of a file, below a root.</summary>
    class Hierarchy
    {
        readonly ExportFile file;
        readonly AssetImportContext context;
        readonly Json nodes;
        readonly Dictionary<int, Mesh> meshes = new Dictionary<int, Mesh>();
        readonly UniqueNames meshNames = new UniqueNames();

        // Both by glTF node.
        public Transform[] Transforms { get; }
        public string[] Paths { get; }
        /// <summary>The name of the material of each submesh.</summary>
        public Dictionary<Renderer, string[]> MaterialNames { get; } = new Dictionary<Renderer, string[]>();

        public Hierarchy(ExportFile file, Transform root, AssetImportContext context)
        {
            (this.file, this.context, nodes) = (file, context, file.Json["nodes"]);
            Transforms = new Transform[nodes.Items.Count];
            Paths = new string[Transforms.Length];
            AddChildren(root, "", file.Json["scenes"][0]["nodes"]);
            for (int node = 0; node < Transforms.Length; ++node)
            {
                if (nodes[node]["mesh"].Exists)
                {
                    AddRenderer(nodes[node], Transforms[node].gameObject);
                }
            }
        }

        /// <summary>By the name that it has in the model; null if none has it.</summary>
        public Transform Named(string name) => Transforms.Where((_, node) => nodes[node]["name"].Text == name).FirstOrDefault();

        void AddChildren(Transform parent, string path, Json children)
        {
            var names = new UniqueNames();
            foreach (int node in children.Items.Select(it => it.Whole))
            {
                Transform made = Transforms[node] = new GameObject(names.Take(nodes[node]["name"].Text)).transform;
                Paths[node] = path + made.name;
                made.SetParent(parent, false);
                if (nodes[node]["translation"].Exists)
                {
                    (float[] place, float[] turn, float[] scale) =
                        (nodes[node]["translation"].Numbers, nodes[node]["rotation"].Numbers, nodes[node]["scale"].Numbers);
                    made.localPosition = new Vector3(-place[0], place[1], place[2]);
                    made.localRotation = new Quaternion(turn[0], -turn[1], -turn[2], turn[3]);
                    made.localScale = new Vector3(scale[0], scale[1], scale[2]);
                }
                AddChildren(made, Paths[node] + "/", nodes[node]["children"]);
            }
        }

        void AddRenderer(Json node, GameObject holder)
        {
            Json source = file.Json["meshes"][node["mesh"].Whole];
            Json skin = node["skin"].Exists ? file.Json["skins"][node["skin"].Whole] : default;
            if (!meshes.TryGetValue(node["mesh"].Whole, out Mesh mesh))
            {
                mesh = meshes[node["mesh"].Whole] = new MeshReader(file, source).Read(skin);
                mesh.name = meshNames.Take(holder.name);
                context.AddObjectToAsset("mesh " + mesh.name, mesh);
            }
            Renderer renderer;
            if (skin.Exists || mesh.blendShapeCount > 0)
            {
                renderer = AddDeformed(holder, mesh, skin, source["weights"].Numbers);
            }
            else
            {
                holder.AddComponent<MeshFilter>().sharedMesh = mesh;
                renderer = holder.AddComponent<MeshRenderer>();
            }
            MaterialNames[renderer] = source["primitives"].Items.Select(it => file.Json["materials"][it["material"].Whole]["name"].Text).ToArray();
            renderer.sharedMaterials = new Material[mesh.subMeshCount];
        }

        Renderer AddDeformed(GameObject holder, Mesh mesh, Json skin, float[] weights)
        {
            SkinnedMeshRenderer renderer = holder.AddComponent<SkinnedMeshRenderer>();
            renderer.sharedMesh = mesh;
            renderer.bones = skin["joints"].Items.Select(it => Transforms[it.Whole]).ToArray();
            renderer.quality = SkinQuality.Bone4;
            // No fixed bounds hold for every clip that a game may play.
            renderer.updateWhenOffscreen = true;
            for (int shape = 0; shape < weights.Length; ++shape)
            {
                renderer.SetBlendShapeWeight(shape, weights[shape] * MeshReader.FullShape);
            }
            return renderer;
        }
    }
}
