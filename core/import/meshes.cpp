#include "core/import/meshes.h"

#include "core/color.h"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <span>

namespace celsmith {
namespace {

glm::vec3 toVector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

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

void applyDefaultMorphs(const aiMesh& source, Mesh& mesh) {
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
        for (unsigned i = 0; target->mWeight != 0 && i < std::min(target->mNumVertices, source.mNumVertices); ++i) {
            if (target->HasPositions()) {
                mesh.vertices[i].position += toVector(target->mVertices[i] - source.mVertices[i]) * target->mWeight;
            }
            if (target->HasNormals() && source.HasNormals()) {
                mesh.vertices[i].normal += toVector(target->mNormals[i] - source.mNormals[i]) * target->mWeight;
            }
        }
    }
}

void applyRestPose(const aiMesh& source, const glm::mat4& toWorld, const BoneTransforms& bones, Mesh& mesh) {
    const glm::mat4 toObject = glm::inverse(toWorld);
    std::vector<glm::mat4> skins(mesh.vertices.size(), glm::mat4(0));
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        if (const auto found = bones.find(bone->mName.C_Str()); found != bones.end()) {
            const glm::mat4 skin = toObject * found->second * toGlm(bone->mOffsetMatrix);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                skins[weight.mVertexId] += skin * weight.mWeight;
            }
        }
    }
    for (size_t i = 0; i < skins.size(); ++i) {
        if (const float totalWeight = skins[i][3][3]; totalWeight > 0) {
            const glm::mat4 skin = skins[i] / totalWeight;
            Vertex& vertex = mesh.vertices[i];
            vertex.position = skin * glm::vec4(vertex.position, 1);
            vertex.normal = vertex.normal * glm::inverse(glm::mat3(skin));
            vertex.tangent = {glm::mat3(skin) * glm::vec3(vertex.tangent), vertex.tangent.w};
        }
    }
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

Result<Mesh> convertMesh(const aiMesh& source, SourceFormat format, const glm::mat4& toWorld,
                         const BoneTransforms& bones) {
    Mesh mesh{.material = source.mMaterialIndex};
    mesh.vertices.reserve(source.mNumVertices);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.vertices.push_back(convertVertex(source, i, format));
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    if (format == SourceFormat::Gltf) {
        applyDefaultMorphs(source, mesh);
    }
    if (source.HasBones()) {
        applyRestPose(source, toWorld, bones, mesh);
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
