#pragma once

#include "core/scene/bounds.h"
#include "core/scene/camera.h"
#include "core/scene/clip.h"
#include "core/scene/import_options.h"
#include "core/scene/part.h"
#include "core/scene/role.h"

#include <QImage>
#include <QMap>
#include <QMutex>
#include <QStringList>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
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
    /// How thick its piece is, and on an open sheet how flat and how sharply convex it is here: see `markOpenSheets`.
    glm::vec2 sheet{0};
    glm::vec4 joints{0}; ///< Indices into the scene's joints.
    glm::vec4 weights{0};
    glm::vec2 morphs{0}; ///< The first of the scene's morph deltas that moves it, and how many do.
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    size_t material = 0;
    Bounds bounds;
    bool isSkinned = false; ///< Its vertices are then placed by joints alone.
    bool hasOpenSheets = false;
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

/// VRM's toon material, in the terms of version 1.0. Colours are linear.
struct MToon {
    glm::vec3 shade{1};
    float shift = 0;
    float shiftScale = 1;
    float toony = 0.9f;
    float evenAmbient = 0.9f;
    glm::vec3 matcap{1};
    glm::vec3 rim{0};
    float rimPower = 5;
    float rimLift = 0;
    float rimLighting = 1;
    float outlineWidth = 0; ///< In metres, or as a share of the picture's height.
    bool outlineIsOnScreen = false;
    glm::vec3 outlineColor{0};
    float outlineLighting = 1;
    bool writesDepth = false;
    int queueOffset = 0;
    glm::vec2 uvScroll{0}; ///< In UVs a second.
    float uvSpin = 0;      ///< In radians a second.

    bool movesUvs() const { return uvScroll != glm::vec2(0) || uvSpin != 0; }
};

/// What a PMX material adds to its colour. Colours are linear.
struct MmdMaterial {
    enum class Sphere { None, Multiply, Add };

    Sphere sphere = Sphere::None;
    glm::vec3 specular{0};
    float shininess = 0;
    /// The tones from the side that faces away from the light to the side that faces it; none for no shading.
    std::vector<glm::vec3> toonRamp;
    float edgeSize = 0;
    glm::vec3 edgeColor{0};
    bool castsShadow = true;
    bool takesShadows = true;
};

/// A material as the model's author made it, in glTF's metallic-roughness terms. Colours are linear.
struct ModelMaterial {
    QString name;
    QString englishName; ///< PMX's second name, which a look may also use.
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
    bool isUnlit = false;
    bool isShell = false; ///< An outline that the author modelled.
    bool isGlass = false;
    std::optional<MToon> mtoon;
    std::optional<MmdMaterial> mmd;
    QMap<QString, TextureSlot> extraMaps; ///< By the names that the Model Map node offers.
};

/// A node of the model's hierarchy. Parents come before their children.
struct SceneObject {
    QString name;
    int parent = -1;
    glm::mat4 local{1};
    bool isHidden = false; ///< In the file.
    int gltfNode = -1;
    size_t model = 0; ///< Among the scene's models; 0 for the subject.
};

struct Joint {
    int object = 0;
    glm::mat4 inverseBind{1};
};

struct BlendShape {
    QString name;
    int object = 0; ///< -1 for an expression, which only drives other shapes.
    float weight = 0;
    QString numberedName; ///< The object's name and the shape's number, which a look may also use.
    std::vector<std::pair<size_t, float>> drives;

    bool isCalled(const QString& other) const { return other == name || other == numberedName; }
};

/// Laid out as two texels, which shaders/passes/deform.glsl reads.
struct MorphDelta {
    glm::vec3 position;
    float shape;
    glm::vec3 normal;
    float unused = 0;
};

/// The ball that a character's head fills, in the rest pose. Without a head, the whole model's.
struct Head {
    int bone = -1;
    glm::vec3 centre{0};
    float radius = 1;
    glm::vec3 chin{0, -0.85, 0.7}; ///< From the centre, in radii.
};

/// Placed along the -Z axis of `local`, within an object.
struct ModelLight {
    int object = 0;
    glm::mat4 local{1};
    glm::vec3 color{1}; ///< In the file's own units.
    QString type;       ///< Of the node that stands for it.
    float coneDegrees = 0;
};

struct ModelCamera {
    int object = 0;
    glm::mat4 local{1};
    Camera lens;
};

/// Where a model's own numbers start among those of a scene of several models. Its meshes keep their own, so that
/// copies can share them.
struct ModelOffsets {
    size_t material = 0;
    size_t joint = 0;
    size_t shape = 0;
    size_t delta = 0;
};

/// Of its three axes.
inline double meanScale(const glm::mat4& transform) {
    return std::cbrt(std::abs(glm::determinant(glm::dmat3(transform))));
}

struct Instance {
    std::shared_ptr<const Mesh> mesh;
    glm::mat4 transform{1}; ///< To world space. For a skinned mesh, only its scale and handedness count.
    int object = 0;
    Bounds bounds;                       ///< In world space. Empty if a scale of zero hides it.
    std::vector<Role> roles{Role::None}; ///< One for all triangles, or one for each.
    ModelOffsets first;

    /// Among the scene's.
    size_t material() const { return first.material + mesh->material; }
    double scale() const { return meanScale(transform); }
    /// A scale of zero is how models hide a part.
    bool isShrunkAway() const { return !std::isnormal(glm::determinant(glm::dmat3(transform))); }
    Role roleOf(size_t triangle) const { return roles[roles.size() == 1 ? 0 : triangle]; }
};

/// The triangles of an instance that one material of the look shades, and that the same masks hold.
struct Cut {
    Instance instance;                          ///< At rest.
    size_t source = 0;                          ///< The scene's instance that it is cut from.
    std::vector<std::uint32_t> sourceTriangles; ///< Empty if it has them all.
    int owner = -1;
    bool isHair = false;
};

/// What is slow to work out from a scene's meshes, kept from one edit to the next.
struct SceneMemory {
    QMutex mutex;
    QMap<QString, std::vector<std::shared_ptr<const Cut>>> cuts;
    QMap<QString, bool> found;
    /// By the whole mesh and the triangles that are kept, so that copies of a model share their cuts.
    std::map<std::pair<const Mesh*, std::vector<std::uint32_t>>, std::weak_ptr<const Mesh>> cutMeshes;
};

struct Scene;

/// One of several models in a scene.
struct SceneModel {
    QString name; ///< Empty for the subject. Any other's objects and materials are called `NAME/OWN NAME`.
    std::shared_ptr<const Scene> own;
    int firstObject = 0; ///< Any but the subject has one more before that, its root, which bears its name.
};

/// A model in metres, Y up. Object and material names are unique, so a look can refer to them.
///
/// A scene of several models holds all their objects, materials, instances, joints and shapes, each at its own origin.
/// All else, such as the bounds and the clips, is the subject's.
struct Scene {
    QString path;
    ImportOptions options;
    std::vector<SceneObject> objects;
    std::vector<ModelMaterial> materials; ///< Those that no mesh uses have no name.
    std::vector<Instance> instances;
    Bounds bounds;
    std::vector<Joint> joints;
    std::vector<BlendShape> blendShapes;
    std::shared_ptr<const std::vector<MorphDelta>> morphDeltas = std::make_shared<std::vector<MorphDelta>>();
    std::vector<Clip> clips;
    std::vector<Clip> addedClips; ///< Motions from another file, then the built-in poses, fitted to this skeleton.
    std::vector<ModelLight> lights;
    std::vector<ModelCamera> cameras;
    QMap<QString, int> humanoid; ///< The object for each of VRM's bones.
    QStringList sceneNames;      ///< Empty unless the file has several.
    QStringList materialVariants;
    QStringList licence;                       ///< The terms that a VRM states, a line each.
    QStringList sidecarFiles;                  ///< Buffers and material libraries that were read from beside the model.
    QStringList textureFiles;                  ///< Likewise.
    QStringList missingTextures;               ///< Those that can be relinked: not found, or not readable.
    QMap<QString, QString> unreadableTextures; ///< With the cause.
    QStringList notes;                         ///< What the file holds that cannot be shown.
    Head head;
    bool findsRolesByColor = true;  ///< The artist's choice. Without it, names and bones decide.
    glm::mat4 adjustment{1};        ///< The artist's change of scale and up axis, above the root.
    std::vector<SceneModel> models; ///< The subject first; or empty, if it is alone.
    std::shared_ptr<SceneMemory> memory = std::make_shared<SceneMemory>();

    /// Works out the instances' transforms and all bounds, in the rest pose.
    void place();
    ModelSource source() const { return {path, options}; }
    bool deforms() const { return !joints.empty() || !blendShapes.empty(); }
    /// Null if there is none of that name.
    const Clip* clip(const QString& name) const;
    /// From the space of the file that an object came in, to the world at rest.
    const glm::mat4& adjustmentOf(int object) const;
    bool isWithin(int object, int ancestor) const;
    size_t triangleCount() const;
    /// Every file that went into it.
    QStringList files() const;
    /// The object's name, then those of its ancestors.
    QStringList lineage(int object) const;
};

} // namespace celsmith
