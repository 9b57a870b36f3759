#include "core/import/reader/assimp/assimp_file.h"

#include "core/import/reader/memory_limit.h"

#include <QFileInfo>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <glm/gtc/type_ptr.hpp>

#include <span>

namespace celsmith {
namespace {

/// Sees which other files Assimp opens, and which it looks for in vain.
class WatchedFiles : public Assimp::IOSystem {
public:
    // NOLINTBEGIN(readability-identifier-naming)
    bool Exists(const char* name) const override {
        askedAbout << QFileInfo(QString::fromUtf8(name)).absoluteFilePath();
        return m_disk.Exists(name);
    }
    char getOsSeparator() const override { return m_disk.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { m_disk.Close(stream); }
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const QFileInfo file(QString::fromUtf8(name));
        Assimp::IOStream* stream = file.isFile() ? m_disk.Open(name, mode) : nullptr;
        if (QStringList& list = stream ? opened : missed; !list.contains(file.absoluteFilePath())) {
            list << file.absoluteFilePath();
            allowMemoryForFile(opened.size() > 1 ? file.size() : 0);
        }
        return stream;
    }
    // NOLINTEND(readability-identifier-naming)

    QStringList opened;
    QStringList missed;
    mutable QStringList askedAbout;

private:
    Assimp::DefaultIOSystem m_disk;
};

void recordSidecars(const WatchedFiles& files, SceneBuilder& builder) {
    builder.scene.sidecarFiles = files.opened;
    builder.scene.sidecarFiles.removeAll(builder.scene.path);
    builder.placesSearched += files.missed + files.askedAbout;
    // Assimp tries several places for one library.
    const auto isLibrary = [](const QString& path) { return path.endsWith(".mtl", Qt::CaseInsensitive); };
    const auto missed = std::ranges::find_if(files.missed, isLibrary);
    if (missed != files.missed.end() && std::ranges::none_of(files.opened, isLibrary)) {
        const QFileInfo library(*missed);
        builder.note(QString("the model's material library \"%1\" %2")
                         .arg(library.fileName(), library.exists() ? "cannot be read" : "is missing"));
    }
}

} // namespace

glm::mat4 toGlm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

glm::vec3 toVector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

AssimpFile::AssimpFile(const QString& path, SourceFormat format, SceneBuilder& builder, QByteArrayView bytes)
    : m_format(format) {
    // Left to the end of the process: it frees each face on its own.
    static auto& importer = *new Assimp::Importer;
    auto* files = new WatchedFiles;
    importer.SetIOHandler(files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, format == SourceFormat::Stl ? 40 : 60);
    unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GlobalScale | aiProcess_GenSmoothNormals;
    // STL can store only facet normals, which say nothing of how the surface was meant to shade.
    steps |= format == SourceFormat::Stl ? unsigned(aiProcess_ForceGenNormals) : 0;
    // It would refuse an FBX for faults in the clips, which are not taken from it; and a BVH for having no mesh.
    steps |= format == SourceFormat::Fbx || path.endsWith(".bvh", Qt::CaseInsensitive)
                 ? 0
                 : unsigned(aiProcess_ValidateDataStructure);
    m_source = bytes.isEmpty() ? importer.ReadFile(path.toStdString(), steps)
                               : importer.ReadFileFromMemory(bytes.data(), size_t(bytes.size()), steps, "fbx");
    builder.report(0.3);
    // Assimp joins vertices whatever their bones and shapes, which would weld lips shut.
    m_needsJoining =
        m_source && std::ranges::any_of(std::span(m_source->mMeshes, m_source->mNumMeshes), [](const aiMesh* mesh) {
            return mesh->HasBones() || mesh->mNumAnimMeshes > 0;
        });
    if (m_source && !m_needsJoining) {
        m_source = importer.ApplyPostProcessing(aiProcess_JoinIdenticalVertices);
    }
    if (!m_source || !m_source->mRootNode) {
        refuse(QString::fromUtf8(importer.GetErrorString()));
    }
    if (format == SourceFormat::Blend) {
        // Assimp leaves Blender's Z up.
        const aiMatrix4x4 upright(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
        m_source->mRootNode->mTransformation = upright * m_source->mRootNode->mTransformation;
    }
    builder.report(0.5);
    recordSidecars(*files, builder);
    addObjects(builder);
}

void AssimpFile::addObjects(SceneBuilder& builder) {
    std::vector<std::pair<const aiNode*, int>> pending{{m_source->mRootNode, -1}};
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        const int object =
            builder.addObject({QString::fromUtf8(node->mName.C_Str()), parent, toGlm(node->mTransformation)});
        // Where a mesh and a bone share a name, skins and clips mean the bone.
        if (const auto [entry, isNew] = m_objectsByName.try_emplace(node->mName.C_Str(), object);
            !isNew && m_nodes[size_t(entry->second)]->mNumMeshes > 0) {
            entry->second = object;
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            pending.emplace_back(node->mChildren[i], object);
        }
        m_nodes.push_back(node);
    }
}

std::optional<int> AssimpFile::objectNamed(const std::string& name) const {
    const auto found = m_objectsByName.find(name);
    return found == m_objectsByName.end() ? std::nullopt : std::optional(found->second);
}

} // namespace celsmith
