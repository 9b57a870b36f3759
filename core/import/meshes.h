#pragma once

#include "core/import/source_format.h"
#include "core/result.h"
#include "core/scene/scene.h"

#include <assimp/mesh.h>

#include <map>
#include <string>
#include <unordered_map>

namespace celsmith {

using ObjectsByName = std::unordered_map<std::string, int>;

glm::mat4 toGlm(const aiMatrix4x4& matrix);
glm::vec3 toVector(const aiVector3D& vector);

/// Converts meshes, and adds their joints and blend shapes to the scene's.
class MeshReader {
public:
    MeshReader(SourceFormat format, const ObjectsByName& objects, Scene& scene);

    Result<Mesh> read(const aiMesh& source, int object);

private:
    void addSkin(const aiMesh& source, int object, Mesh& mesh);
    void addMorphs(const aiMesh& source, int object, Mesh& mesh);
    float jointFor(int object, const glm::mat4& inverseBind);

    SourceFormat m_format;
    const ObjectsByName& m_objects;
    Scene& m_scene;
    std::shared_ptr<std::vector<MorphDelta>> m_deltas = std::make_shared<std::vector<MorphDelta>>();
    std::multimap<int, size_t> m_jointsOfObject;
};

} // namespace celsmith
