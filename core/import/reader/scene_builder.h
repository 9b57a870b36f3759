#pragma once

#include "core/base/text.h"
#include "core/import/reader/texture_loader.h"
#include "core/import/require.h"

#include <map>

namespace celsmith {

/// Told the fraction done, from any thread.
using ReadProgress = std::function<void(double)>;

inline constexpr float longestClip = 1e6;

struct ShapeMove {
    std::uint32_t vertex = 0;
    MorphDelta delta{};
};

/// Keeps the four heaviest, heaviest first.
void addInfluence(Vertex& vertex, float joint, float weight);

/// Whether a key at that time can follow those of `track`, whose times must rise from 0.
inline bool canFollow(const auto& track, float time) {
    return track.times.empty() ? time >= 0 : time > track.times.back();
}

/// What the reader of every format fills a scene through. It keeps names unique and the model within the limits,
/// and refuses by throwing.
class SceneBuilder {
public:
    using MeshSource = std::function<std::vector<Mesh>()>;

    SceneBuilder(Scene& scene, ReadProgress progress);

    void report(double done) { m_progress(m_done = done); }
    /// Names something that the file holds and that is not shown, once.
    void note(const QString& text);

    int addObject(SceneObject object);
    /// Gives a material that is in use its name.
    void nameMaterial(size_t material, const QString& name);
    /// `fov` is vertical, in degrees.
    void addCamera(int object, const glm::mat4& local, double fov, double orthoHeight);
    Clip& addClip(const QString& name, double duration);
    /// One with no name goes by its object and its number there, from 1.
    size_t addShape(int object, size_t number, const QString& name, float weight);
    const std::vector<size_t>& shapesOf(int object) { return m_shapesOfObject[object]; }
    /// Drives shapes that have been added.
    void addExpression(const QString& name, std::vector<std::pair<size_t, float>> drives);
    float jointFor(int object, const glm::mat4& inverseBind);

    /// Vertices that every shape moves alike get the same `Vertex::morphs`, so that they can still be joined.
    void addMoves(Mesh& mesh, std::vector<ShapeMove> moves);
    /// After the influences are added. A vertex that no bone holds follows `object`.
    void completeSkin(Mesh& mesh, int object);

    /// Meshes that any number of objects can show. Those that add joints or moves are read at once, and the rest side
    /// by side in `finish`.
    size_t addMeshes(MeshSource source, size_t triangles, bool deforms);
    void show(size_t meshes, int object);
    /// Once the materials are there.
    void finish();

    Scene& scene;
    QStringList placesSearched; ///< Where a file that is missing would have changed the scene.
    TextureLoader& textures() { return m_textures; }

private:
    struct MeshGroup {
        MeshSource source;
        size_t triangles = 0;
        std::vector<Mesh> meshes;
        std::vector<std::shared_ptr<const Mesh>> finished;
        std::exception_ptr fault;
    };

    void finish(MeshGroup& group) const;

    ReadProgress m_progress;
    std::atomic<double> m_done = 0;
    TextureLoader m_textures;
    UniqueNames m_objectNames{"#"};
    UniqueNames m_materialNames{"#"};
    UniqueNames m_clipNames{"#"};
    std::multimap<int, size_t> m_jointsOfObject;
    std::map<int, std::vector<size_t>> m_shapesOfObject;
    std::shared_ptr<std::vector<MorphDelta>> m_deltas = std::make_shared<std::vector<MorphDelta>>();
    std::vector<MeshGroup> m_groups;
    std::multimap<int, size_t> m_shown;
    size_t m_triangles = 0;
};

} // namespace celsmith
