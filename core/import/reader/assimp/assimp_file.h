#pragma once

#include "core/import/reader/assimp/source_format.h"
#include "core/import/reader/scene_builder.h"

#include <assimp/scene.h>

namespace celsmith {

glm::mat4 toGlm(const aiMatrix4x4& matrix);
glm::vec3 toVector(const aiVector3D& vector);

/// A file as Assimp reads it, in metres and triangles. Making one adds an object to the scene for each of its nodes.
class AssimpFile {
public:
    /// With `bytes`, the file is not opened again.
    AssimpFile(const QString& path, SourceFormat format, SceneBuilder& builder, QByteArrayView bytes = {});

    const aiScene& source() const { return *m_source; }
    SourceFormat format() const { return m_format; }
    /// The node behind each object.
    const std::vector<const aiNode*>& nodes() const { return m_nodes; }
    std::optional<int> objectNamed(const std::string& name) const;
    /// Whether each corner of a face still has a vertex of its own.
    bool needsJoining() const { return m_needsJoining; }

private:
    void addObjects(SceneBuilder& builder);

    SourceFormat m_format;
    const aiScene* m_source = nullptr;
    std::vector<const aiNode*> m_nodes;
    std::unordered_map<std::string, int> m_objectsByName;
    bool m_needsJoining = false;
};

} // namespace celsmith
