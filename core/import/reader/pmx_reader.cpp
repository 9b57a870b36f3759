#include "core/import/reader/pmx_reader.h"

#include "core/import/reader/pmx_materials.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

constexpr glm::vec3 toRightHanded(1, 1, -1);
constexpr glm::vec3 pmxToMetres = toRightHanded * metresInPmxUnit;

/// Gives each bone's joint. A bone may come before its parent.
std::vector<float> addPmxBones(const PmxFile& file, int root, SceneBuilder& builder) {
    std::multimap<int, int> children;
    for (int bone = 0; const PmxFile::Bone& source : file.bones) {
        children.emplace(size_t(source.parent) < file.bones.size() ? source.parent : -1, bone++);
    }
    std::vector<float> joints(file.bones.size(), -1);
    struct Pending {
        int bone;
        int parentObject;
        glm::vec3 parentPosition;
    };
    std::vector<Pending> pending;
    const auto queueChildren = [&](int bone, int object, glm::vec3 position) {
        const auto [first, end] = children.equal_range(bone);
        for (const auto& child : std::ranges::subrange(first, end) | std::views::reverse) {
            pending.push_back({child.second, object, position});
        }
    };
    queueChildren(-1, root, glm::vec3(0));
    while (!pending.empty()) {
        const auto [bone, parent, parentPosition] = pending.back();
        pending.pop_back();
        const glm::vec3 position = file.bones[size_t(bone)].position * pmxToMetres;
        const int object = builder.addObject(
            {file.bones[size_t(bone)].name, parent, glm::translate(glm::mat4(1), position - parentPosition)});
        joints[size_t(bone)] = builder.jointFor(object, glm::translate(glm::mat4(1), -position));
        queueChildren(bone, object, position);
    }
    return joints;
}

/// Gives the moves of each of the file's points.
std::multimap<std::uint32_t, MorphDelta> addPmxMorphs(const PmxFile& file, int object, SceneBuilder& builder) {
    std::multimap<std::uint32_t, MorphDelta> deltas;
    std::map<int, size_t> shapes;
    QMap<QString, QStringList> notShown;
    for (size_t i = 0; i < file.morphs.size(); ++i) {
        const PmxFile::Morph& morph = file.morphs[i];
        if (!morph.moves.empty()) {
            const size_t shape = shapes[int(i)] = builder.addShape(object, i + 1, morph.name, 0);
            for (const auto& [point, move] : morph.moves) {
                deltas.emplace(point, MorphDelta{move * pmxToMetres, float(shape), glm::vec3(0)});
            }
        } else if (!morph.otherKind.isEmpty()) {
            notShown[morph.otherKind] << morph.name;
        }
    }
    for (const PmxFile::Morph& morph : file.morphs) {
        std::vector<std::pair<size_t, float>> drives;
        for (const auto& [member, share] : morph.members) {
            if (shapes.contains(member)) {
                drives.emplace_back(shapes[member], share);
            }
        }
        builder.addExpression(morph.name, drives);
    }
    for (const auto& [kind, names] : notShown.asKeyValueRange()) {
        builder.note(QString("its %1 morphs are not shown: %2").arg(kind, briefList(names)));
    }
    return deltas;
}

/// The edge's scale goes in the vertex colour, which PMX does not otherwise use.
Vertex vertexOf(const PmxFile::Point& point, const std::vector<float>& joints) {
    Vertex vertex{.position = point.position * pmxToMetres,
                  .normal = point.normal * toRightHanded,
                  .uv0 = point.uv,
                  .uv1 = point.secondUv,
                  .color = {glm::vec3(std::clamp(point.edgeScale, 0.0f, 1.0f)), 1}};
    for (int i = 0; i < 4; ++i) {
        if (const auto bone = size_t(point.bones[i]); bone < joints.size() && joints[bone] >= 0) {
            addInfluence(vertex, joints[bone], point.weights[i]);
        }
    }
    return vertex;
}

} // namespace

void readPmx(const QByteArray& bytes, SceneBuilder& builder) {
    const PmxFile file(bytes);
    builder.report(0.2);
    for (const PmxFile::Material& material : file.materials) {
        if (const QString texture = file.textures.value(material.texture); !texture.isEmpty()) {
            builder.textures().prefetch({texture});
        }
    }
    const int root = builder.addObject({file.name});
    const int body = builder.addObject({file.name + "_mesh", root});
    const std::vector<float> joints = addPmxBones(file, root, builder);
    const auto deltas = addPmxMorphs(file, body, builder);

    std::vector<Mesh> meshes;
    std::span<const std::uint32_t> indicesLeft(file.indices);
    UniqueNames englishNames("#");
    for (const PmxFile::Material& source : file.materials) {
        require(source.indexCount <= indicesLeft.size(), "a material has more faces than the file");
        const auto indices = indicesLeft.first(source.indexCount / 3 * 3);
        indicesLeft = indicesLeft.subspan(source.indexCount);
        Mesh& mesh = meshes.emplace_back(Mesh{.material = builder.scene.materials.size()});
        builder.scene.materials.push_back(readPmxMaterial(file, source, indices, builder));
        builder.scene.materials.back().englishName =
            englishNames.take(source.englishName.isEmpty() ? "Material" : source.englishName);
        builder.nameMaterial(mesh.material, source.name.isEmpty() ? source.englishName : source.name);
        if ((source.flags & PmxFile::Material::PointsOrLines) != 0) {
            builder.note("the model's points and lines are shown as faces");
        }

        std::unordered_map<std::uint32_t, std::uint32_t> numbers;
        std::vector<ShapeMove> moves;
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            // The mirror turns each face over.
            const std::uint32_t point = indices[corner / 3 * 3 + 2 - corner % 3];
            const auto [entry, isNew] = numbers.try_emplace(point, std::uint32_t(mesh.vertices.size()));
            if (isNew) {
                mesh.vertices.push_back(vertexOf(file.points[point], joints));
                for (auto [delta, end] = deltas.equal_range(point); delta != end; ++delta) {
                    moves.push_back({entry->second, delta->second});
                }
            }
            mesh.indices.push_back(entry->second);
        }
        builder.addMoves(mesh, std::move(moves));
        if (!joints.empty()) {
            builder.completeSkin(mesh, body);
        }
    }
    if (file.hasSphericalSkinning) {
        builder.note("its spherical skinning is shown as linear");
    }
    builder.show(builder.addMeshes([&] { return std::move(meshes); }, file.indices.size() / 3, true), body);
    builder.finish();
}

} // namespace celsmith
