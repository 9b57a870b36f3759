#include "core/import/import.h"

#include "core/import/clips.h"
#include "core/import/gltf_decoding.h"
#include "core/import/materials.h"
#include "core/import/meshes.h"
#include "core/import/trial_run.h"
#include "core/scene/anatomy.h"
#include "core/scene/mesh_preparation.h"
#include "core/text.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QThreadPool>
#include <QtConcurrentMap>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/matrix_transform.hpp>

#include <map>
#include <span>

namespace celsmith {
namespace {

constexpr float shareOfReading = 0.6f;
constexpr size_t mostTriangles = 50'000'000;

constexpr size_t leastMemory = size_t(2) << 30U;
constexpr size_t memoryForEachByte = 200;

class ProgressRelay : public Assimp::ProgressHandler {
public:
    explicit ProgressRelay(ImportProgress report) : m_report(std::move(report)) {}
    bool Update(float fraction) override { // NOLINT(readability-identifier-naming)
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

size_t sizeWithSidecars(const QString& path, GltfFile* gltf) {
    qint64 size = QFileInfo(path).size();
    for (const Json& buffer : gltf ? gltf->json.value("buffers", Json::array()) : Json::array()) {
        size += QFileInfo(gltf->pathOf(buffer.value("uri", ""))).size();
    }
    return size_t(size);
}

Result<const aiScene*> read(Assimp::Importer& importer, const QString& path, SourceFormat format, GltfFile* gltf,
                            const ImportProgress& progress) {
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
    const QByteArray bytes =
        gltf && (decodeExtensions(*gltf) || path == sampleModelPath) ? gltf->toGlb() : QByteArray();
    const auto readIt = [&importer, steps, name = path.toStdString(), memory = std::span(bytes)] {
        return memory.empty() ? importer.ReadFile(name, steps)
                              : importer.ReadFileFromMemory(memory.data(), memory.size(), steps, "glb");
    };
    const size_t size = sizeWithSidecars(path, gltf) + size_t(bytes.size());
    const auto patience = unsigned(20 + size / 200'000 + (gltf ? 60 : 0));
    const auto tryIt = [&] { return readIt() ? std::string() : importer.GetErrorString(); };
    return trialRun(tryIt, patience, leastMemory + memoryForEachByte * size).and_then([&]() -> Result<const aiScene*> {
        importer.SetProgressHandler(new ProgressRelay(progress));
        const aiScene* source = readIt();
        return source && source->mRootNode ? Result<const aiScene*>(source)
                                           : failure(QString::fromUtf8(importer.GetErrorString()));
    });
}

/// Gives the node behind each object.
std::vector<const aiNode*> addObjects(const aiScene& source, ObjectsByName& byName, Scene& scene) {
    std::vector<const aiNode*> nodes;
    std::vector<std::pair<const aiNode*, int>> pending{{source.mRootNode, -1}};
    UniqueNames names("#");
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        const QString name = QString::fromUtf8(node->mName.C_Str());
        scene.objects.push_back({names.take(name.isEmpty() ? "Object" : name), parent, toGlm(node->mTransformation)});
        // Where a mesh and a bone share a name, skins and clips mean the bone.
        if (const auto [entry, isNew] = byName.try_emplace(node->mName.C_Str(), int(nodes.size()));
            !isNew && nodes[size_t(entry->second)]->mNumMeshes > 0) {
            entry->second = int(nodes.size());
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            pending.emplace_back(node->mChildren[i], int(nodes.size()));
        }
        nodes.push_back(node);
    }
    return nodes;
}

void addLightsAndCameras(const aiScene& source, SourceFormat format, const ObjectsByName& objects, Scene& scene) {
    const auto aimed = [](const aiVector3D& position, const aiVector3D& direction) {
        return aimedTransform(toVector(position), direction.Length() > 0 ? toVector(direction) : glm::vec3(0, 0, -1));
    };
    for (const aiLight* light : std::span(source.mLights, source.mNumLights)) {
        if (const auto object = objects.find(light->mName.C_Str());
            object != objects.end() && light->mType != aiLightSource_AMBIENT) {
            const aiColor3D color = light->mColorDiffuse;
            const char* type = light->mType == aiLightSource_DIRECTIONAL ? "sun"
                               : light->mType == aiLightSource_SPOT      ? "spot"
                                                                         : "point";
            scene.lights.push_back(
                {object->second,
                 aimed(light->mPosition, light->mDirection),
                 {color.r, color.g, color.b},
                 type,
                 glm::degrees(light->mAngleOuterCone) * (format == SourceFormat::Gltf ? 2.0f : 1.0f)});
        }
    }
    for (const aiCamera* camera : std::span(source.mCameras, source.mNumCameras)) {
        if (const auto object = objects.find(camera->mName.C_Str()); object != objects.end()) {
            const double aspect = camera->mAspect > 0 ? camera->mAspect : 1;
            const double fov = glm::degrees(2 * std::atan(std::tan(camera->mHorizontalFOV / 2) / aspect));
            scene.cameras.push_back({object->second,
                                     aimed({}, camera->mLookAt),
                                     {.fov = fov >= 1 && fov <= 170 ? fov : Camera().fov,
                                      .orthoHeight = 2 * camera->mOrthographicWidth / aspect}});
        }
    }
}

/// The meshes of an object, which others with the same ones share unless they deform.
struct MeshGroup {
    size_t object = 0;
    std::span<const unsigned> sources;
    bool deforms = false;
    std::vector<Mesh> meshes;
    std::vector<std::shared_ptr<const Mesh>> finished;
    QString error;

    void read(const aiScene& source, MeshReader& reader) {
        for (const unsigned index : sources) {
            auto mesh = reader.read(*source.mMeshes[index], int(object));
            if (!mesh) {
                error = mesh.error();
                return;
            }
            if (!mesh->indices.empty()) {
                meshes.push_back(std::move(*mesh));
            }
        }
    }

    void finish() {
        prepareMeshes(meshes);
        for (Mesh& mesh : meshes) {
            finished.push_back(std::make_shared<const Mesh>(std::move(mesh)));
        }
    }
};

Result<> addInstances(const aiScene& source, SourceFormat format, const ImportProgress& progress, Scene& scene) {
    ObjectsByName byName;
    const std::vector<const aiNode*> nodes = addObjects(source, byName, scene);
    std::vector<MeshGroup> groups;
    std::vector<size_t> groupOfObject;
    std::map<std::vector<unsigned>, size_t> shared;
    size_t triangles = 0;
    for (const aiNode* node : nodes) {
        MeshGroup group{groupOfObject.size(), {node->mMeshes, node->mNumMeshes}};
        for (const unsigned index : group.sources) {
            const aiMesh& mesh = *source.mMeshes[index];
            triangles += mesh.mNumFaces;
            group.deforms |= mesh.HasBones() || mesh.mNumAnimMeshes > 0;
        }
        groupOfObject.push_back(
            group.deforms ? groups.size()
                          : shared.try_emplace({std::from_range, group.sources}, groups.size()).first->second);
        if (groupOfObject.back() == groups.size()) {
            groups.push_back(group);
        }
    }
    if (triangles > mostTriangles) {
        return failure(
            QString("it has %1 triangles, and the limit is %2 million").arg(triangles).arg(mostTriangles / 1'000'000));
    }
    // Those that deform add joints and shapes to the scene, so they cannot be read side by side.
    MeshReader reader(format, byName, scene);
    for (MeshGroup& group : groups | std::views::filter(&MeshGroup::deforms)) {
        group.read(source, reader);
        if (!group.error.isEmpty()) {
            break;
        }
    }
    progress(0.7f);
    QtConcurrent::blockingMap(groups, [&](MeshGroup& group) {
        if (!group.deforms) {
            group.read(source, reader);
        }
        group.finish();
    });
    for (size_t object = 0; object < nodes.size(); ++object) {
        const MeshGroup& group = groups[groupOfObject[object]];
        if (!group.error.isEmpty()) {
            return failure(QString("object \"%1\": %2").arg(scene.objects[object].name, group.error));
        }
        if (group.finished.size() < group.sources.size() && scene.notes.isEmpty()) {
            scene.notes << "the model's points and lines are not shown";
        }
        for (const auto& mesh : group.finished) {
            scene.instances.push_back({.mesh = mesh, .object = int(object)});
        }
    }
    progress(0.9f);
    importClips(source, byName, scene);
    addLightsAndCameras(source, format, byName, scene);
    return {};
}

Result<> readScene(const QString& file, const ImportProgress& progress, const QMap<QString, QString>& relinks,
                   Scene& scene) {
    const SourceFormat format = formatOf(file);
    const auto gltf = format == SourceFormat::Gltf ? std::make_unique<GltfFile>(file) : nullptr;
    auto importer = std::make_unique<Assimp::Importer>();
    const auto wasRead = read(*importer, file, format, gltf.get(), progress);
    if (!wasRead) {
        return failure(wasRead.error());
    }
    const aiScene* source = *wasRead;
    if (auto added = addInstances(*source, format, progress, scene); !added) {
        return added;
    }
    if (gltf && gltf->uses("VRM")) {
        // VRM 0.x models face -Z; everything else here faces +Z.
        scene.objects.front().local = glm::scale(glm::mat4(1), {-1, 1, -1}) * scene.objects.front().local;
    }
    scene.place();
    if (scene.bounds.isEmpty()) {
        return failure("it holds no triangles");
    }
    if (!std::isfinite(scene.bounds.radius())) {
        return failure("an object's place or size is not a finite number");
    }
    importMaterials(*source, format, gltf.get(), relinks, scene);
    if (file.endsWith(".pmx", Qt::CaseInsensitive)) {
        scene.notes << "the sphere maps, toon ramps, edges and morphs of PMX are not read";
    }
    // Assimp frees each face on its own, which takes a tenth of a second for two million.
    QThreadPool::globalInstance()->start([importer = std::move(importer)] {});
    findAnatomy(scene);
    return {};
}

} // namespace

Result<std::shared_ptr<const Scene>> importModel(const QString& path, const ImportProgress& progress,
                                                 const QMap<QString, QString>& relinks) {
    const QString file = path.isEmpty() ? sampleModelPath : path;
    if (!QFileInfo(file).isFile()) {
        return failure(file + ": there is no such file");
    }
    const ImportProgress report = progress ? progress : [](float) {};
    auto scene = std::make_shared<Scene>();
    scene->path = path.isEmpty() ? QString() : QFileInfo(path).absoluteFilePath();
    Result<> done;
    try {
        done = readScene(file, report, relinks, *scene);
    } catch (const std::exception& error) {
        static const QRegularExpression errorCode(R"(^\[[\w.]+\] )");
        done = failure(QString::fromUtf8(error.what()).remove(errorCode));
    }
    if (!done) {
        return failure(QString("%1: cannot be read as a model: %2").arg(file, done.error().simplified().left(300)));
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
