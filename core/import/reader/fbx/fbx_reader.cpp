#include "core/import/reader/fbx/fbx_reader.h"

#include "core/import/reader/assimp/assimp_materials.h"
#include "core/import/reader/assimp/assimp_meshes.h"
#include "core/import/reader/fbx/fbx_attributes.h"
#include "core/import/reader/fbx/fbx_clips.h"
#include "core/import/reader/fbx/fbx_transform.h"

#include <glm/gtc/type_ptr.hpp>

namespace celsmith {
namespace {

std::vector<const FbxObject*> deformersOf(const FbxObject& model, const char* subtype) {
    std::vector<const FbxObject*> deformers;
    for (const FbxObject* geometry : model.childrenOf("Geometry")) {
        deformers.append_range(geometry->childrenOf("Deformer", subtype));
    }
    return deformers;
}

class FbxReader {
public:
    FbxReader(const QByteArray& bytes, SceneBuilder& builder)
        : m_document(bytes), m_file({}, SourceFormat::Fbx, builder, bytes), m_builder(builder), m_scene(builder.scene) {
    }

    void read() {
        findModels();
        for (const auto& [object, model] : m_models) {
            const FbxTransform transform(*model, m_document.metresInUnit);
            m_scene.objects[size_t(object)].local = transform.placement(transform.rest).matrix();
            m_scene.objects[size_t(object)].isHidden = isHidden(*model);
            addShapes(*model, object);
            noteSkinning(*model);
        }
        addLightsAndCameras();
        addAssimpMaterials(m_file, m_builder);
        addAssimpMeshes(
            m_file, m_builder,
            {std::bind_front(&FbxReader::geometricTransform, this), std::bind_front(&FbxReader::jointOf, this)});
        addFbxClips(m_document, m_targets, m_builder);
        noteScaleInheritance();
        m_builder.finish();
    }

private:
    /// Assimp makes a node of each model, in the file's order, but for a few kinds that it passes over.
    void findModels() {
        std::map<int, std::vector<const FbxObject*>> unmatched{{0, m_document.root().childrenOf("Model")}};
        for (int object = 1; object < std::ssize(m_scene.objects); ++object) {
            std::vector<const FbxObject*>& siblings = unmatched[m_scene.objects[size_t(object)].parent];
            const QString name = QString::fromUtf8(m_file.nodes()[size_t(object)]->mName.C_Str());
            if (const auto found = std::ranges::find(siblings, name, &FbxObject::name); found != siblings.end()) {
                m_targets.objects.emplace(m_models[object] = *found, object);
                unmatched[object] = (*found)->childrenOf("Model");
                siblings.erase(found);
            }
        }
    }

    /// Here, hiding an object hides all below it. In FBX that holds for `Visibility`, but not for `Show`, nor in
    /// Blender.
    bool isHidden(const FbxObject& model) const {
        const bool isInvisible = model.number("Visibility", 1) == 0;
        return (isInvisible && !m_document.isFromBlender) ||
               ((isInvisible || model.number("Show", 1) == 0) && model.childrenOf("Model").empty());
    }

    /// Under the names that Assimp gives them.
    void addShapes(const FbxObject& model, int object) {
        for (const FbxObject* deformer : deformersOf(model, "BlendShape")) {
            for (const FbxObject* channel : deformer->childrenOf("Deformer", "BlendShapeChannel")) {
                const std::vector<const FbxObject*> steps = channel->childrenOf("Geometry", "Shape");
                if (steps.empty()) {
                    continue;
                }
                if (steps.size() > 1) {
                    m_builder.note("its in-between shapes are not shown: each blend shape goes straight to its last");
                }
                const QString name =
                    channel->name.contains('.') ? channel->name : channel->name + '.' + steps.back()->name;
                const double percent =
                    channel->number("DeformPercent", channel->record->child("DeformPercent").number());
                m_targets.shapes.emplace(channel, m_builder.addShape(object, m_builder.shapesOf(object).size() + 1,
                                                                     withoutRepeatedHalf(name), float(percent / 100)));
            }
        }
    }

    void noteSkinning(const FbxObject& model) {
        for (const FbxObject* skin : deformersOf(model, "Skin")) {
            if (const QByteArrayView type = skin->record->child("SkinningType").text();
                type == "DualQuaternion" || type == "Blend") {
                m_builder.note("its dual quaternion skinning is shown as linear");
            }
        }
    }

    /// Here a parent's scale reaches its children as a plain matrix. FBX's two other rules differ from that under an
    /// uneven scale, and under any.
    void noteScaleInheritance() {
        enum InheritType { ScaleAfterRotation, Plain, NoScale };
        std::multimap<int, glm::vec3> scales;
        for (const auto& [object, model] : m_models) {
            scales.emplace(object, model->vector("Lcl Scaling", glm::dvec3(1)));
        }
        for (const Clip::Motion& motion : m_scene.clips | std::views::transform(&Clip::motions) | std::views::join) {
            for (const glm::vec3 scale : motion.scale.values) {
                scales.emplace(motion.object, scale);
            }
        }
        for (const auto& [object, model] : m_models) {
            const int type = int(model->number("InheritType", ScaleAfterRotation));
            for (auto [entry, end] = scales.equal_range(m_scene.objects[size_t(object)].parent);
                 entry != end && type != Plain; ++entry) {
                const glm::vec3 scale = entry->second;
                if (glm::distance(scale, glm::vec3(type == NoScale ? 1 : scale.x)) > 1e-3f * glm::length(scale)) {
                    m_builder.note(
                        "its rules of scale inheritance are not followed: children take all of a parent's scale");
                    return;
                }
            }
        }
    }

    void addLightsAndCameras() {
        const Pose rest = poseOf(m_scene);
        for (const auto& [object, model] : m_models) {
            std::optional<glm::vec3> toTarget;
            for (const auto& [target, property] : model->children) {
                if (const auto found = m_targets.objects.find(target);
                    property == "LookAtProperty" && found != m_targets.objects.end()) {
                    const glm::vec3 seen =
                        glm::inverse(rest.objects[size_t(object)]) * rest.objects[size_t(found->second)][3];
                    toTarget = glm::length(seen) > 0 ? std::optional(seen) : std::nullopt;
                }
            }
            addFbxLightOrCamera(m_document, *model, object, toTarget, m_builder);
        }
    }

    glm::mat4 geometricTransform(int object) const {
        return m_models.contains(object) ? FbxTransform(*m_models.at(object), m_document.metresInUnit).geometric
                                         : glm::mat4(1);
    }

    /// Among the clusters of this mesh alone, since two characters in a file have bones of the same names.
    std::optional<Joint> jointOf(int object, const aiBone& bone) const {
        const QString name = QString::fromUtf8(bone.mName.C_Str());
        for (const FbxObject* skin :
             m_models.contains(object) ? deformersOf(*m_models.at(object), "Skin") : std::vector<const FbxObject*>()) {
            for (const FbxObject* cluster : skin->childrenOf("Deformer", "Cluster")) {
                for (const FbxObject* model : cluster->childrenOf("Model")) {
                    const auto found = m_targets.objects.find(model);
                    if (model->name != name || found == m_targets.objects.end()) {
                        continue;
                    }
                    if (const std::vector<double> toBone = cluster->record->child("Transform").numbers();
                        toBone.size() == 16) {
                        glm::dmat4 inverseBind = glm::make_mat4(toBone.data());
                        inverseBind[3] *= glm::dvec4(glm::dvec3(m_document.metresInUnit), 1);
                        return Joint{found->second, inverseBind};
                    }
                }
            }
        }
        return std::nullopt;
    }

    FbxDocument m_document;
    AssimpFile m_file;
    SceneBuilder& m_builder;
    Scene& m_scene;
    std::map<int, const FbxObject*> m_models;
    FbxTargets m_targets;
};

} // namespace

void readFbx(const QByteArray& bytes, SceneBuilder& builder) {
    FbxReader(bytes, builder).read();
}

} // namespace celsmith
