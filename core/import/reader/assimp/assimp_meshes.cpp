#include "core/import/reader/assimp/assimp_meshes.h"

#include "core/base/color.h"

#include <meshoptimizer.h>
#include <span>

namespace celsmith {
namespace {

Vertex convertVertex(const aiMesh& source, unsigned i) {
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
        // These formats hold what was painted on screen.
        vertex.color = {srgbToLinear({color.r, color.g, color.b}), color.a};
    }
    return vertex;
}

void transformMesh(Mesh& mesh, const glm::mat4& transform) {
    const glm::mat3 axes(transform);
    const glm::mat3 ofNormals = glm::transpose(glm::inverse(axes));
    const bool mirrors = glm::determinant(axes) < 0;
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = transform * glm::vec4(vertex.position, 1);
        vertex.normal = ofNormals * vertex.normal;
        vertex.tangent = {axes * glm::vec3(vertex.tangent), mirrors ? -vertex.tangent.w : vertex.tangent.w};
    }
    for (size_t first = 0; mirrors && first < mesh.indices.size(); first += 3) {
        std::swap(mesh.indices[first], mesh.indices[first + 2]);
    }
}

void joinEqualVertices(Mesh& mesh) {
    std::vector<unsigned> numbers(mesh.vertices.size());
    const size_t count = meshopt_generateVertexRemap(numbers.data(), mesh.indices.data(), mesh.indices.size(),
                                                     mesh.vertices.data(), mesh.vertices.size(), sizeof(Vertex));
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), numbers.data());
    meshopt_remapVertexBuffer(mesh.vertices.data(), mesh.vertices.data(), mesh.vertices.size(), sizeof(Vertex),
                              numbers.data());
    mesh.vertices.resize(count);
}

/// Reads the meshes of one object.
struct AssimpMeshReader {
    const AssimpFile& file;
    SceneBuilder& builder;
    MeshCorrections corrections;
    int object;
    glm::mat4 geometric;

    std::vector<Mesh> operator()() const {
        const aiNode& node = *file.nodes()[size_t(object)];
        std::vector<Mesh> meshes;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            meshes.push_back(read(*file.source().mMeshes[index]));
        }
        return meshes;
    }

    Mesh read(const aiMesh& source) const {
        Mesh mesh{.material = source.mMaterialIndex};
        mesh.vertices.reserve(source.mNumVertices);
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.vertices.push_back(convertVertex(source, i));
        }
        mesh.indices.reserve(size_t(3) * source.mNumFaces);
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == 3) {
                mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
            }
        }
        require(std::ranges::all_of(mesh.indices, [&](size_t index) { return index < mesh.vertices.size(); }),
                "a face names a vertex that the mesh lacks");
        if (geometric != glm::mat4(1)) {
            transformMesh(mesh, geometric);
        }
        if (source.mNumAnimMeshes > 0) {
            addMoves(source, mesh);
        }
        if (source.HasBones()) {
            addSkin(source, mesh);
        }
        if (file.needsJoining() && !mesh.indices.empty()) {
            joinEqualVertices(mesh);
        }
        return mesh;
    }

    /// The meshes of one object share its shapes.
    size_t shapeFor(const aiAnimMesh& target, size_t number) const {
        QString name = QString::fromUtf8(target.mName.C_Str());
        name = file.format() == SourceFormat::Fbx ? withoutRepeatedHalf(name) : name;
        const std::vector<size_t>& known = builder.shapesOf(object);
        const auto found =
            std::ranges::find(known, name, [&](size_t it) { return builder.scene.blendShapes[it].name; });
        // Assimp's weight is the one at which a shape is complete, not the one that it rests at.
        return found != known.end()                       ? *found
               : name.isEmpty() && number <= known.size() ? known[number - 1]
                                                          : builder.addShape(object, number, name, 0);
    }

    /// The normals of a shape cannot be relied on in these formats.
    void addMoves(const aiMesh& source, Mesh& mesh) const {
        std::map<size_t, const aiAnimMesh*> targets;
        for (unsigned i = 0; i < source.mNumAnimMeshes; ++i) {
            targets[shapeFor(*source.mAnimMeshes[i], i + 1)] = source.mAnimMeshes[i];
        }
        std::vector<ShapeMove> moves;
        for (const auto& [shape, target] : targets) {
            for (unsigned i = 0; target->HasPositions() && i < std::min(source.mNumVertices, target->mNumVertices);
                 ++i) {
                if (const glm::vec3 move = toVector(target->mVertices[i] - source.mVertices[i]); move != glm::vec3(0)) {
                    moves.push_back({i, {glm::mat3(geometric) * move, float(shape), glm::vec3(0)}});
                }
            }
        }
        builder.addMoves(mesh, std::move(moves));
    }

    void addSkin(const aiMesh& source, Mesh& mesh) const {
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const auto byName = [&] {
                return file.objectNamed(bone->mName.C_Str()).transform([&](int found) {
                    return Joint{found, toGlm(bone->mOffsetMatrix)};
                });
            };
            if (const auto found =
                    corrections.jointOf ? corrections.jointOf(object, *bone).or_else(byName) : byName()) {
                const float joint = builder.jointFor(found->object, found->inverseBind);
                for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                    require(weight.mVertexId < mesh.vertices.size(), "a bone holds a vertex that the mesh lacks");
                    addInfluence(mesh.vertices[weight.mVertexId], joint, weight.mWeight);
                }
            }
        }
        builder.completeSkin(mesh, object);
    }
};

} // namespace

QString withoutRepeatedHalf(const QString& name) {
    const QString half = name.left(name.size() / 2);
    return name == half + '.' + half ? half : name;
}

void addAssimpMeshes(const AssimpFile& file, SceneBuilder& builder, const MeshCorrections& corrections) {
    std::map<std::vector<unsigned>, size_t> shared;
    for (int object = 0; object < std::ssize(file.nodes()); ++object) {
        const aiNode& node = *file.nodes()[size_t(object)];
        const std::vector<unsigned> sources(node.mMeshes, node.mMeshes + node.mNumMeshes);
        size_t triangles = 0;
        bool deforms = false;
        for (const unsigned index : sources) {
            const aiMesh& mesh = *file.source().mMeshes[index];
            triangles += mesh.mNumFaces;
            deforms |= mesh.HasBones() || mesh.mNumAnimMeshes > 0;
            if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) {
                builder.note("the model's points and lines are not shown");
            }
        }
        if (sources.empty()) {
            continue;
        }
        const glm::mat4 geometric =
            corrections.geometricTransform ? corrections.geometricTransform(object) : glm::mat4(1);
        const auto add = [&] {
            return builder.addMeshes(AssimpMeshReader{file, builder, corrections, object, geometric}, triangles,
                                     deforms);
        };
        const bool canShare = !deforms && geometric == glm::mat4(1);
        if (canShare && !shared.contains(sources)) {
            shared[sources] = add();
        }
        builder.show(canShare ? shared[sources] : add(), object);
    }
}

} // namespace celsmith
