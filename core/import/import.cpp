#include "core/import/import.h"

#include "core/import/materials.h"
#include "core/import/meshes.h"
#include "core/scene/mesh_preparation.h"
#include "core/text.h"

#include <QFileInfo>
#include <QHash>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/matrix_transform.hpp>

#include <map>

namespace celsmith {
namespace {

constexpr float shareOfReading = 0.6f;

class ProgressRelay : public Assimp::ProgressHandler {
public:
    explicit ProgressRelay(ImportProgress report) : m_report(std::move(report)) {}
    bool Update(float fraction) override {
        m_report(std::max(fraction, 0.0f) * shareOfReading);
        return true;
    }

private:
    ImportProgress m_report;
};

SourceFormat formatOf(const QString& path) {
    static const QHash<QString, SourceFormat> bySuffix{{"gltf", SourceFormat::Gltf}, {"glb", SourceFormat::Gltf},
                                                       {"vrm", SourceFormat::Gltf},  {"fbx", SourceFormat::Fbx},
                                                       {"obj", SourceFormat::Obj},   {"stl", SourceFormat::Stl},
                                                       {"ply", SourceFormat::Ply}};
    return bySuffix.value(QFileInfo(path).suffix().toLower(), SourceFormat::Other);
}

const aiScene* read(Assimp::Importer& importer, const QString& path, SourceFormat format) {
    importer.SetPropertyInteger(AI_CONFIG_PP_SBP_REMOVE, aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, format == SourceFormat::Stl ? 40 : 60);
    unsigned steps =
        aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GlobalScale | aiProcess_ValidateDataStructure;
    if (format != SourceFormat::Gltf) {
        steps |= aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices;
    }
    if (format == SourceFormat::Stl) {
        // STL can store only facet normals, which say nothing of how the surface was meant to shade.
        steps |= aiProcess_ForceGenNormals;
    }
    if (path == sampleModelPath) {
        QFile file(path);
        const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        return importer.ReadFileFromMemory(bytes.constData(), size_t(bytes.size()), steps, "glb");
    }
    return importer.ReadFile(path.toStdString(), steps);
}

/// VRM 0.x models face -Z; everything else here faces +Z.
glm::mat4 turnToFront(const aiScene& source) {
    aiMetadata extensions;
    const bool isVrm0 = source.mMetaData && source.mMetaData->Get("extensions", extensions) && extensions.HasKey("VRM");
    return glm::scale(glm::mat4(1), isVrm0 ? glm::vec3(-1, 1, -1) : glm::vec3(1));
}

struct PlacedNode {
    const aiNode* node;
    glm::mat4 transform;
};

std::vector<PlacedNode> flattenHierarchy(const aiScene& source, Scene& scene) {
    std::vector<PlacedNode> placed;
    std::vector<std::pair<const aiNode*, int>> pending{{source.mRootNode, -1}};
    UniqueNames names("#");
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        const glm::mat4 above = parent < 0 ? turnToFront(source) : placed[size_t(parent)].transform;
        const QString name = QString::fromUtf8(node->mName.C_Str());
        scene.objects.push_back({names.take(name.isEmpty() ? "Object" : name), parent});
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            pending.emplace_back(node->mChildren[i], int(placed.size()));
        }
        placed.push_back({node, above * toGlm(node->mTransformation)});
    }
    return placed;
}

Result<> addInstances(const aiScene& source, SourceFormat format, const ImportProgress& progress, Scene& scene) {
    const std::vector<PlacedNode> nodes = flattenHierarchy(source, scene);
    BoneTransforms bones;
    for (const PlacedNode& placed : nodes) {
        bones.try_emplace(placed.node->mName.C_Str(), placed.transform);
    }
    std::map<std::vector<unsigned>, std::vector<std::shared_ptr<const Mesh>>> shared;
    for (size_t object = 0; object < nodes.size(); ++object) {
        const auto& [node, transform] = nodes[object];
        // A scale of zero is how models hide a part.
        if (!std::isnormal(glm::determinant(glm::dmat3(transform)))) {
            continue;
        }
        const std::vector<unsigned> indices(node->mMeshes, node->mMeshes + node->mNumMeshes);
        const bool skinned = std::ranges::any_of(indices, [&](unsigned i) { return source.mMeshes[i]->HasBones(); });
        auto& finished = shared[indices];
        if (finished.empty() || skinned) {
            std::vector<Mesh> meshes;
            for (const unsigned index : indices) {
                auto mesh = convertMesh(*source.mMeshes[index], format, transform, bones);
                if (!mesh) {
                    return failure(QString("object \"%1\": %2").arg(scene.objects[object].name, mesh.error()));
                }
                if (!mesh->indices.empty()) {
                    meshes.push_back(std::move(*mesh));
                }
            }
            prepareMeshes(meshes);
            finished.clear();
            for (Mesh& mesh : meshes) {
                finished.push_back(std::make_shared<const Mesh>(std::move(mesh)));
            }
        }
        for (const auto& mesh : finished) {
            scene.addInstance(mesh, transform, int(object));
        }
        progress(glm::mix(shareOfReading, 0.9f, float(object) / float(nodes.size())));
    }
    if (scene.instances.empty()) {
        return failure("it holds no triangles");
    }
    if (!std::isfinite(scene.bounds.radius())) {
        return failure("an object's place or size is not a finite number");
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const Scene>> importModel(const QString& path, const ImportProgress& progress) {
    const QString file = path.isEmpty() ? sampleModelPath : path;
    if (!QFileInfo(file).isFile()) {
        return failure(file + ": there is no such file");
    }
    const ImportProgress report = progress ? progress : [](float) {};
    const SourceFormat format = formatOf(file);
    Assimp::Importer importer;
    importer.SetProgressHandler(new ProgressRelay(report));
    const aiScene* source = read(importer, file, format);
    const auto unreadable = [&](const QString& cause) {
        return failure(QString("%1: cannot be read as a model: %2").arg(file, cause.simplified()));
    };
    if (!source || !source->mRootNode) {
        return unreadable(QString::fromUtf8(importer.GetErrorString()));
    }

    auto scene = std::make_shared<Scene>();
    scene->path = path.isEmpty() ? QString() : QFileInfo(path).absoluteFilePath();
    if (const auto added = addInstances(*source, format, report, *scene); !added) {
        return unreadable(added.error());
    }
    importMaterials(*source, format, *scene);
    for (unsigned i = 0; i < source->mNumAnimations; ++i) {
        scene->clips << QString::fromUtf8(source->mAnimations[i]->mName.C_Str());
    }
    report(1);
    return scene;
}

QStringList modelFilePatterns() {
    std::string patterns;
    Assimp::Importer().GetExtensionList(patterns);
    return QString::fromStdString(patterns).split(';');
}

} // namespace celsmith
