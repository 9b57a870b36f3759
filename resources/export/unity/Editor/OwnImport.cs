using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Dresses a game's own import of a model, as whichever of the export's models shares the most material names.</summary>
    static class OwnImport
    {
        const string UndoName = "Apply Celsmith Look";

        public static void Dress(GameObject root)
        {
            Renderer[] renderers = root.GetComponentsInChildren<Renderer>(true);
            Dictionary<Renderer, string[]> names =
                renderers.ToDictionary(it => it, it => it.sharedMaterials.Select(material => material != null ? material.name : "").ToArray());
            var present = new HashSet<string>(names.Values.SelectMany(it => it));
            (string path, ModelSettings settings, int shared) = Models()
                .Select(it => (it.path, it.settings, shared: it.settings.outfits.Count(outfit => present.Contains(outfit.name))))
                .OrderByDescending(it => it.shared).FirstOrDefault();
            if (shared == 0)
            {
                throw new InvalidDataException($"{root.name} has no material whose name is in the look.");
            }
            GameObject exported = Stage.Load(path);
            CelsmithModel model = root.TryGetComponent(out CelsmithModel had) ? had : Undo.AddComponent<CelsmithModel>(root);
            Object[] changed = renderers.Append<Object>(model).ToArray();
            Undo.RecordObjects(changed, UndoName);
            Dresser.Dress(model, settings.variants, settings.outfits, names);
            Dresser.PlaceHead(model, settings.head, bone => root.GetComponentsInChildren<Transform>(true).FirstOrDefault(it => it.name == bone));
            CopyBlendShapes(exported, root);
            System.Array.ForEach(changed, PrefabUtility.RecordPrefabInstancePropertyModifications);
        }

        static IEnumerable<(string path, ModelSettings settings)> Models()
        {
            string folder = Stage.Folder;
            foreach (string file in Directory.GetFiles(FileUtil.GetPhysicalPath($"{folder}/Models"), "*.{{suffix}}").OrderBy(it => it))
            {
                string path = $"{folder}/Models/{Path.GetFileName(file)}";
                yield return (path, new SettingsReader(folder).Fill(new ModelSettings(), new ExportFile(path).Json["extras"]["model"]));
            }
        }

        static void CopyBlendShapes(GameObject exported, GameObject root)
        {
            SkinnedMeshRenderer[] targets = root.GetComponentsInChildren<SkinnedMeshRenderer>(true).Where(it => it.sharedMesh != null).ToArray();
            foreach (SkinnedMeshRenderer source in exported.GetComponentsInChildren<SkinnedMeshRenderer>(true))
            {
                foreach (int shape in Enumerable.Range(0, source.sharedMesh.blendShapeCount).Where(it => source.GetBlendShapeWeight(it) != 0))
                {
                    foreach (SkinnedMeshRenderer target in targets)
                    {
                        Mesh mesh = target.sharedMesh;
                        int index = mesh.GetBlendShapeIndex(source.sharedMesh.GetBlendShapeName(shape));
                        if (index >= 0)
                        {
                            // Importers differ on whether a full shape is 1 or 100.
                            float full = mesh.GetBlendShapeFrameWeight(index, mesh.GetBlendShapeFrameCount(index) - 1);
                            target.SetBlendShapeWeight(index, source.GetBlendShapeWeight(shape) / MeshReader.FullShape * full);
                        }
                    }
                }
            }
        }
    }
}
