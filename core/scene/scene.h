#pragma once

#include "core/scene/bounds.h"

#include <QImage>
#include <QStringList>

#include <cstdint>
#include <memory>
#include <vector>

namespace celsmith {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 tangent{0}; ///< `w` is the bitangent's sign, as in glTF.
    glm::vec2 uv0{0};     ///< The origin is the image's top left.
    glm::vec2 uv1{0};
    glm::vec4 color{1};
    /// Three normals that span the faces meeting at this place, octahedral and in tangent space, so that they
    /// follow any deformation. All zero means the vertex's own normal.
    std::array<glm::vec2, 3> hullNormals{};
    /// How far the smooth surface stands above the facets here, and its radius.
    glm::vec2 curve{0};
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    size_t material = 0;
    Bounds bounds;
};

struct Image {
    QString name;
    QImage pixels; ///< RGBA8888, not premultiplied.
};

enum class Wrap { Repeat, Clamp, Mirror };

struct TextureSlot {
    std::shared_ptr<const Image> image;
    int uvSet = 0;
    glm::mat3 uvTransform{1};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false;
    int channel = 0; ///< Where a one-channel map keeps its value.
};

enum class AlphaMode { Opaque, Cutout, Blend };

/// A material as the model's author made it, in glTF's metallic-roughness terms. Colours are linear.
struct ModelMaterial {
    QString name;
    glm::vec4 baseColor{0.8f, 0.8f, 0.8f, 1};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 0.6f;
    float normalScale = 1;
    float occlusionStrength = 1;
    TextureSlot baseMap, normalMap, emissionMap, occlusionMap, metallicMap, roughnessMap;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool twoSided = false;
    bool usesVertexColor = true;
};

/// A node of the model's hierarchy. Parents come before their children.
struct SceneObject {
    QString name;
    int parent = -1;
};

struct Instance {
    std::shared_ptr<const Mesh> mesh;
    glm::mat4 transform{1}; ///< To world space.
    int object = 0;
    Bounds bounds; ///< In world space.
};

/// A model in metres, Y up. Object and material names are unique, so a look can refer to them.
struct Scene {
    QString path;
    std::vector<SceneObject> objects;
    std::vector<ModelMaterial> materials; ///< Those that no mesh uses have no name.
    std::vector<Instance> instances;
    Bounds bounds;
    QStringList clips;
    QStringList missingTextures;

    void addInstance(std::shared_ptr<const Mesh> mesh, const glm::mat4& transform, int object);
    size_t triangleCount() const;
    /// The object's name, then those of its ancestors.
    QStringList lineage(int object) const;
};

} // namespace celsmith
