using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>Puts a look's materials on renderers, by the names of the materials that they have.</summary>
    static class Dresser
    {
        public static void Dress(CelsmithModel model, VariantList variants, Outfit[] outfits, Dictionary<Renderer, string[]> materialNames)
        {
            Dictionary<string, Outfit> byName = outfits.ToDictionary(it => it.name);
            var slots = new List<CelsmithModel.Slot>();
            foreach (KeyValuePair<Renderer, string[]> part in materialNames)
            {
                Material[] materials = part.Key.sharedMaterials;
                for (int index = 0; index < materials.Length; ++index)
                {
                    if (byName.TryGetValue(part.Value[index], out Outfit outfit))
                    {
                        materials[index] = outfit.ofVariants[variants.shown];
                        slots.Add(new CelsmithModel.Slot { renderer = part.Key, index = index, ofVariants = outfit.ofVariants });
                    }
                }
                part.Key.sharedMaterials = materials;
            }
            (model.variants, model.slots) = (variants, slots.ToArray());
        }

        public static void PlaceHead(CelsmithModel model, HeadSettings head, Func<string, Transform> findBone)
        {
            model.headBone = head.bone == "" ? null : findBone(head.bone);
            (model.headRight, model.headUp, model.headCentre) = (head.right, head.up, head.centre);
        }
    }
}
