#include "core/import/meshes.h"

#include "core/color.h"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <span>

namespace celsmith {
namespace {

Vertex convertVertex(const aiMesh& source, unsigned i, SourceFormat format) {
    Vertex vertex{.position = toVector(source.mVertices[i])};
    if (source.HasNormals()) {
        vertex.normal = toVector(source.mNormals[i]);
    }
    if (source.HasTangentsAndBitangents()) {
        const glm::vec3 tangent = toVector(source.mTangents[i]);
        vertex.tangent = {tangent, glm::dot(glm::cross(vertex.normal, tangent), toVector(source.mBitangents[i]))};
    }
    // Assimp's V runs up the image.
    const auto uv = [&](unsigned set) {
        return glm::vec2(source.mTextureCoords[set][i].x, 1 - source.mTextureCoords[set][i].y);
    };
    vertex.uv0 = source.HasTextureCoords(0) ? uv(0) : glm::vec2(0);
    vertex.uv1 = source.HasTextureCoords(1) ? uv(1) : vertex.uv0;
    if (source.HasVertexColors(0)) {
        const aiColor4D color = source.mColors[0][i];
        const glm::vec3 rgb(color.r, color.g, color.b);
        // Only glTF defines its vertex colours as linear; the others hold what was painted on screen.
        vertex.color = {format == SourceFormat::Gltf ? rgb : srgbToLinear(rgb), color.a};
    }
    return vertex;
}

void addInfluence(Vertex& vertex, float joint, float weight) {
    // The four heaviest are kept, heaviest first.
    for (int i = 0; i < 4; ++i) {
        if (weight > vertex.weights[i]) {
            std::swap(weight, vertex.weights[i]);
            std::swap(joint, vertex.joints[i]);
        }
    }
}

/// FBX names a shape `channel.geometry`, which are mostly the same word.
QString shapeName(const aiAnimMesh& target, SourceFormat format) {
    const QString name = QString::fromUtf8(target.mName.C_Str());
    const QString half = name.left(name.size() / 2);
    return format == SourceFormat::Fbx && name == half + '.' + half ? half : name;
}

/// Gives every corner its own vertex, so that the normals made later are flat.
void separateFaces(Mesh& mesh) {
    std::vector<Vertex> corners;
    corners.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) {
        corners.push_back(mesh.vertices[index]);
    }
    mesh.vertices = std::move(corners);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

} // namespace

glm::mat4 toGlm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

glm::vec3 toVector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

MeshReader::MeshReader(SourceFormat format, const ObjectsByName& objects, Scene& scene)
    : m_format(format), m_objects(objects), m_scene(scene) {
    scene.morphDeltas = m_deltas;
}

float MeshReader::jointFor(int object, const glm::mat4& inverseBind) {
    for (auto [known, end] = m_jointsOfObject.equal_range(object); known != end; ++known) {
        if (m_scene.joints[known->second].inverseBind == inverseBind) {
            return float(known->second);
        }
    }
    m_jointsOfObject.emplace(object, m_scene.joints.size());
    m_scene.joints.push_back({object, inverseBind});
    return float(m_scene.joints.size() - 1);
}

void MeshReader::addSkin(const aiMesh& source, int object, Mesh& mesh) {
    mesh.isSkinned = true;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        if (const auto found = m_objects.find(bone->mName.C_Str()); found != m_objects.end()) {
            const float joint = jointFor(found->second, toGlm(bone->mOffsetMatrix));
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                addInfluence(mesh.vertices[weight.mVertexId], joint, weight.mWeight);
            }
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        if (vertex.weights.x == 0) {
            addInfluence(vertex, jointFor(object, glm::mat4(1)), 1);
        }
        vertex.weights /= glm::dot(vertex.weights, glm::vec4(1));
    }
}

void MeshReader::addMorphs(const aiMesh& source, int object, Mesh& mesh) {
    // The meshes of one object share its shapes.
    std::vector<std::pair<const aiAnimMesh*, float>> targets;
    auto& shapes = m_scene.blendShapes;
    for (unsigned i = 0; i < source.mNumAnimMeshes; ++i) {
        const aiAnimMesh* target = source.mAnimMeshes[i];
        QString name = shapeName(*target, m_format);
        name = name.isEmpty() ? QString("%1 %2").arg(m_scene.objects[size_t(object)].name).arg(i + 1) : name;
        const auto index =
            std::ranges::find_if(shapes, [&](const BlendShape& it) { return it.object == object && it.name == name; }) -
            shapes.begin();
        if (size_t(index) == shapes.size()) {
            // Other formats give the weight at which a shape is complete, not the one that it rests at.
            shapes.push_back({name, object, m_format == SourceFormat::Gltf ? target->mWeight : 0});
        }
        if (target->HasPositions() && target->mNumVertices == source.mNumVertices) {
            targets.emplace_back(target, index);
        }
    }
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const size_t first = m_deltas->size();
        for (const auto& [target, shape] : targets) {
            // Only glTF shapes can be relied on for normals.
            const bool turns = m_format == SourceFormat::Gltf && target->HasNormals() && source.HasNormals();
            const MorphDelta delta{toVector(target->mVertices[i] - source.mVertices[i]), shape,
                                   turns ? toVector(target->mNormals[i] - source.mNormals[i]) : glm::vec3(0)};
            if (glm::length(delta.position) > 0 || glm::length(delta.normal) > 1e-3f) {
                m_deltas->push_back(delta);
            }
        }
        mesh.vertices[i].morphs = {first, m_deltas->size() - first};
    }
}

Result<Mesh> MeshReader::read(const aiMesh& source, int object) {
    Mesh mesh{.material = source.mMaterialIndex};
    mesh.vertices.reserve(source.mNumVertices);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.vertices.push_back(convertVertex(source, i, m_format));
    }
    mesh.indices.reserve(size_t(3) * source.mNumFaces);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    if (source.mNumAnimMeshes > 0) {
        addMorphs(source, object, mesh);
    }
    if (source.HasBones()) {
        addSkin(source, object, mesh);
    }
    constexpr size_t mostDeltas = 1 << 23;
    if (m_deltas->size() > mostDeltas) {
        return failure("the blend shapes move more than 8 million vertices in all");
    }
    if (!source.HasNormals()) {
        // Only glTF arrives without normals, and its specification asks for flat ones.
        separateFaces(mesh);
    }
    for (const Vertex& vertex : mesh.vertices) {
        if (!std::isfinite(glm::length(vertex.position))) {
            return failure("a vertex's position is not a finite number");
        }
    }
    return mesh;
}

} // namespace celsmith
