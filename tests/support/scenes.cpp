#include "tests/support/scenes.h"

#include "core/base/text.h"
#include "core/scene/anatomy.h"
#include "core/scene/mesh_preparation.h"
#include "core/scene/pieces.h"
#include "core/scene/pose.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {

Mesh cubeMesh() {
    Mesh mesh;
    const Mesh card = cardMesh();
    for (int face = 0; face < 6; ++face) {
        glm::mat3 axes(0);
        const float side = face < 3 ? 1 : -1;
        axes[0][(face + 1) % 3] = side;
        axes[1][(face + 2) % 3] = 1;
        axes[2][face % 3] = side;
        for (const std::uint32_t index : card.indices) {
            mesh.indices.push_back(index + std::uint32_t(mesh.vertices.size()));
        }
        for (const Vertex& corner : card.vertices) {
            mesh.vertices.push_back(
                {.position = axes * (corner.position + corner.normal), .normal = axes[2], .uv0 = corner.uv0});
        }
    }
    return mesh;
}

Mesh farHalfOf(const Mesh& mesh) {
    return cutMesh(mesh, [&](size_t triangle) {
        return std::ranges::all_of(std::span(mesh.indices).subspan(3 * triangle, 3),
                                   [&](size_t index) { return mesh.vertices[index].position.z < 1e-4f; });
    });
}

glm::mat4 placed(glm::vec3 position, glm::vec3 scale) {
    return glm::scale(glm::translate(glm::mat4(1), position), scale);
}

glm::mat4 floorAt(float height, float halfSize) {
    return glm::rotate(placed({0, height, 0}, glm::vec3(halfSize)), -glm::half_pi<float>(), {1, 0, 0});
}

namespace {

void addPieces(Scene& scene, std::vector<Piece>& pieces) {
    UniqueNames names;
    for (Piece& piece : pieces) {
        piece.material.name = names.take(piece.name);
        piece.mesh.material = scene.materials.size();
        prepareMeshes({&piece.mesh, 1});
        scene.instances.push_back(
            {.mesh = std::make_shared<const Mesh>(piece.mesh), .object = int(scene.objects.size())});
        scene.objects.push_back({piece.material.name, -1, piece.transform});
        scene.materials.push_back(piece.material);
    }
}

} // namespace

std::shared_ptr<const Scene> sceneOf(std::vector<Piece> pieces) {
    auto scene = std::make_shared<Scene>();
    addPieces(*scene, pieces);
    scene->place();
    findAnatomy(*scene);
    return scene;
}

std::shared_ptr<const Scene> riggedSceneOf(std::vector<Piece> pieces) {
    Mesh& mesh = pieces.front().mesh;
    mesh.isSkinned = true;
    for (Vertex& vertex : mesh.vertices) {
        vertex.weights.x = 1;
        vertex.morphs = {0, 1};
    }
    auto scene = std::make_shared<Scene>();
    const glm::mat4 bind = pieces.front().transform;
    const int bone = int(pieces.size());
    scene->joints = {{bone, bind}};
    scene->blendShapes = {{"slide"}};
    scene->morphDeltas = std::make_shared<std::vector<MorphDelta>>(1, MorphDelta{{1, 0, 0}, 0, {}});
    scene->clips = {
        {"turn",
         1,
         {{.object = bone,
           .rotation = {{0, 1}, {{1, 0, 0, 0}, glm::angleAxis(glm::half_pi<float>(), glm::vec3(0, 1, 0))}}}}}};
    addPieces(*scene, pieces);
    scene->objects.push_back({"Head"});
    scene->place();
    findAnatomy(*scene);
    return scene;
}

TextureSlot paintedTexture(const std::function<QColor(glm::vec2)>& paint) {
    constexpr int side = 128;
    QImage pixels(side, side, QImage::Format_RGBA8888);
    for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 texel(i % side, i / side);
        pixels.setPixelColor(texel.x, texel.y, paint((glm::vec2(texel) + 0.5f) / float(side)));
    }
    return {.image = std::make_shared<const Image>("painted", pixels)};
}

Bounds boundsOf(const Scene& scene, size_t instance, double time, const QMap<QString, double>& shapes) {
    const Pose pose = poseOf(scene, scene.clips.empty() ? nullptr : &scene.clips.front(), time, shapes);
    return posed(scene, pose, scene.instances.at(instance)).bounds;
}

} // namespace celsmith
