using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.Universal;

namespace Celsmith.{{Look}}
{
    /// <summary>Puts a look's materials on a model, keeps face shading on its head bone, and runs the screen chain.</summary>
    [ExecuteAlways]
    public class CelsmithLook : MonoBehaviour
    {
        [Serializable]
        public struct Replacement
        {
            public string name;
            public Material material;
        }

        [Serializable]
        public struct BlendShape
        {
            public string name;
            public float weight;
        }

        public Transform model;
        [Tooltip("For each material name in the model, the material that takes its place.")]
        public Replacement[] materials;
        public BlendShape[] blendShapes;
        [Tooltip("The bone that the head follows. The three vectors place the head in that bone's space, with X negated.")]
        public string headBone;
        public Vector3 headRight;
        public Vector3 headUp;
        public Vector3 headCentre;
        [Tooltip("Materials that keep their own head.")]
        public Material[] ofOtherModels;
        public Material screenMaterial;
        public TextAsset screenPlan;

        Transform head;
        Renderer[] renderers;
        MaterialPropertyBlock headValues;
        ScreenChain chain;

        internal static Vector3 Mirrored(Vector3 v) => new Vector3(-v.x, v.y, v.z);

        public void Dress()
        {
            foreach (Renderer part in model.GetComponentsInChildren<Renderer>(true))
            {
                part.sharedMaterials = part.sharedMaterials.Select(ReplacementFor).ToArray();
                if (part is SkinnedMeshRenderer skinned && skinned.sharedMesh != null)
                {
                    SetBlendShapes(skinned);
                }
            }
            renderers = null;
        }

        Material ReplacementFor(Material own)
        {
            Material found = own == null ? null : materials.FirstOrDefault(it => it.name == own.name).material;
            return found != null ? found : own;
        }

        void SetBlendShapes(SkinnedMeshRenderer skinned)
        {
            foreach (BlendShape shape in blendShapes)
            {
                int index = skinned.sharedMesh.GetBlendShapeIndex(shape.name);
                if (index >= 0)
                {
                    // Importers differ on whether a full shape is 1 or 100.
                    int lastFrame = skinned.sharedMesh.GetBlendShapeFrameCount(index) - 1;
                    skinned.SetBlendShapeWeight(index, shape.weight * skinned.sharedMesh.GetBlendShapeFrameWeight(index, lastFrame));
                }
            }
        }

        void OnEnable() => RenderPipelineManager.beginCameraRendering += BeginCamera;

        void OnValidate() => renderers = null;

        void OnDisable()
        {
            RenderPipelineManager.beginCameraRendering -= BeginCamera;
            chain?.Dispose();
            chain = null;
        }

        void BeginCamera(ScriptableRenderContext context, Camera camera)
        {
            if (model == null || (camera.cameraType != CameraType.Game && camera.cameraType != CameraType.SceneView))
            {
                return;
            }
            FollowHead();
            if (screenMaterial != null && screenPlan != null)
            {
                chain ??= new ScreenChain(screenMaterial, screenPlan.text);
                chain.model = model;
                camera.GetUniversalAdditionalCameraData().scriptableRenderer.EnqueuePass(chain);
            }
        }

        void FollowHead()
        {
            if (renderers == null || head == null)
            {
                renderers = model.GetComponentsInChildren<Renderer>(true).Where(it => !ofOtherModels.Contains(it.sharedMaterial)).ToArray();
                head = model.GetComponentsInChildren<Transform>(true).FirstOrDefault(it => it.name == headBone);
                head = head != null ? head : model;
            }
            headValues ??= new MaterialPropertyBlock();
            foreach (Renderer part in renderers.Where(it => it != null))
            {
                part.GetPropertyBlock(headValues);
                headValues.SetVector("head_bone_right", Mirrored(head.TransformVector(Mirrored(headRight))));
                headValues.SetVector("head_bone_up", Mirrored(head.TransformVector(Mirrored(headUp))));
                headValues.SetVector("head_bone_centre", Mirrored(head.TransformPoint(Mirrored(headCentre))));
                part.SetPropertyBlock(headValues);
            }
        }
    }
}
