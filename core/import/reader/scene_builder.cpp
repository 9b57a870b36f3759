#include "core/import/reader/scene_builder.h"

#include "core/import/limits.h"
#include "core/scene/mesh_preparation.h"

#include <QRegularExpression>
#include <QtConcurrentMap>

#include <span>

namespace celsmith {
namespace {

constexpr size_t mostDeltas = 1 << 23;

void checkTriangles(size_t count) {
    if (count > mostTriangles) {
        refuse(QString("it has over %1 million triangles, which is the limit").arg(mostTriangles / 1'000'000));
    }
}

/// A modelled outline is one-sided and plain, and either says so in its name or is dark and inside out.
bool isShell(const Scene& scene, size_t index) {
    static const QRegularExpression named("outline|hull|輪郭|アウトライン", QRegularExpression::CaseInsensitiveOption);
    const ModelMaterial& material = scene.materials[index];
    if (material.twoSided || material.baseMap.image || material.mtoon || material.mmd ||
        glm::length(glm::vec3(material.baseColor)) > 0.3f) {
        return false;
    }
    double volume = 0;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = *instance.mesh;
        const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[i]].position - mesh.bounds.centre(); };
        for (size_t i = 0; mesh.material == index && i < mesh.indices.size(); i += 3) {
            volume += glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))) / std::pow(mesh.bounds.radius(), 3);
        }
    }
    return scene.instances.size() > 1 && (volume < -0.5 || (material.name.contains(named) && volume <= 0));
}

} // namespace

void addInfluence(Vertex& vertex, float joint, float weight) {
    for (int i = 0; i < 4; ++i) {
        if (weight > vertex.weights[i]) {
            std::swap(weight, vertex.weights[i]);
            std::swap(joint, vertex.joints[i]);
        }
    }
}

SceneBuilder::SceneBuilder(Scene& scene, ReadProgress progress)
    : scene(scene), m_progress(std::move(progress)), m_textures(scene, [this] { m_progress(m_done); }) {
    scene.morphDeltas = m_deltas;
}

void SceneBuilder::note(const QString& text) {
    if (!scene.notes.contains(text)) {
        scene.notes << text;
    }
}

int SceneBuilder::addObject(SceneObject object) {
    require(scene.objects.size() < mostObjects, "it has over a million objects, which is the limit");
    object.name = m_objectNames.take(object.name.isEmpty() ? "Object" : object.name);
    scene.objects.push_back(std::move(object));
    return int(scene.objects.size()) - 1;
}

void SceneBuilder::nameMaterial(size_t material, const QString& name) {
    scene.materials[material].name = m_materialNames.take(name.isEmpty() ? "Material" : name);
}

void SceneBuilder::addCamera(int object, const glm::mat4& local, double fov, double orthoHeight) {
    scene.cameras.push_back({object,
                             local,
                             {.fov = fov >= 1 && fov <= 170 ? fov : Camera().fov,
                              .orthoHeight = std::isfinite(orthoHeight) ? std::max(orthoHeight, 0.0) : 0}});
}

Clip& SceneBuilder::addClip(const QString& name, double duration) {
    return scene.clips.emplace_back(m_clipNames.take(name.isEmpty() ? "Clip" : name),
                                    duration > 0 ? std::min(float(duration), longestClip) : 0);
}

size_t SceneBuilder::addShape(int object, size_t number, const QString& name, float weight) {
    const QString numbered = QString("%1 %2").arg(scene.objects[size_t(object)].name, QString::number(number));
    scene.blendShapes.push_back({name.isEmpty() ? numbered : name, object, weight, numbered});
    return m_shapesOfObject[object].emplace_back(scene.blendShapes.size() - 1);
}

void SceneBuilder::addExpression(const QString& name, std::vector<std::pair<size_t, float>> drives) {
    // Weights go by name, so one that is shared with a shape would count twice.
    const bool isTaken = std::ranges::contains(scene.blendShapes, name, &BlendShape::name);
    const QString own = isTaken ? name + " (expression)" : name;
    if (!drives.empty() && !name.isEmpty()) {
        scene.blendShapes.push_back({own, -1, 0, own, std::move(drives)});
    }
}

float SceneBuilder::jointFor(int object, const glm::mat4& inverseBind) {
    for (auto [known, end] = m_jointsOfObject.equal_range(object); known != end; ++known) {
        if (scene.joints[known->second].inverseBind == inverseBind) {
            return float(known->second);
        }
    }
    m_jointsOfObject.emplace(object, scene.joints.size());
    scene.joints.push_back({object, inverseBind});
    return float(scene.joints.size() - 1);
}

void SceneBuilder::addMoves(Mesh& mesh, std::vector<ShapeMove> moves) {
    std::erase_if(moves, [](const ShapeMove& it) {
        return !(glm::length(it.delta.position) > 0 || glm::length(it.delta.normal) > 1e-3f);
    });
    std::ranges::stable_sort(moves, {}, &ShapeMove::vertex);
    QHash<QByteArray, size_t> starts;
    for (const auto own :
         moves | std::views::chunk_by([](const ShapeMove& a, const ShapeMove& b) { return a.vertex == b.vertex; })) {
        const auto deltas = own | std::views::transform(&ShapeMove::delta) | std::ranges::to<std::vector>();
        const QByteArray key(reinterpret_cast<const char*>(deltas.data()), qsizetype(std::span(deltas).size_bytes()));
        if (!starts.contains(key)) {
            starts[key] = m_deltas->size();
            m_deltas->append_range(deltas);
        }
        mesh.vertices[own.front().vertex].morphs = {starts[key], deltas.size()};
    }
    require(m_deltas->size() <= mostDeltas, "the blend shapes move more than 8 million vertices in all");
}

void SceneBuilder::completeSkin(Mesh& mesh, int object) {
    mesh.isSkinned = true;
    for (Vertex& vertex : mesh.vertices) {
        if (vertex.weights.x == 0) {
            addInfluence(vertex, jointFor(object, glm::mat4(1)), 1);
        }
        vertex.weights /= glm::dot(vertex.weights, glm::vec4(1));
    }
}

size_t SceneBuilder::addMeshes(MeshSource source, size_t triangles, bool deforms) {
    checkTriangles(m_triangles + triangles);
    m_groups.push_back(deforms ? MeshGroup{{}, triangles, source()} : MeshGroup{std::move(source), triangles});
    return m_groups.size() - 1;
}

void SceneBuilder::show(size_t meshes, int object) {
    checkTriangles(m_triangles += m_groups[meshes].triangles);
    m_shown.emplace(object, meshes);
}

void SceneBuilder::finish(MeshGroup& group) const {
    if (group.source) {
        group.meshes = group.source();
    }
    std::erase_if(group.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    for (const Mesh& mesh : group.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            require(std::isfinite(glm::length(vertex.position)), "a vertex's position is not a finite number");
        }
    }
    prepareMeshes(group.meshes, scene.materials);
    for (Mesh& mesh : group.meshes) {
        group.finished.push_back(std::make_shared<const Mesh>(std::move(mesh)));
    }
}

void SceneBuilder::finish() {
    if (scene.options.isMotion) {
        require(!scene.clips.empty(), "it holds no motion");
        return;
    }
    report(0.7);
    QtConcurrent::blockingMap(m_groups, [this](MeshGroup& group) {
        try {
            finish(group);
        } catch (...) {
            group.fault = std::current_exception();
        }
    });
    report(0.9);
    for (const auto& [object, index] : m_shown) {
        if (m_groups[index].fault) {
            try {
                std::rethrow_exception(m_groups[index].fault);
            } catch (const std::runtime_error& error) {
                refuse(QString("object \"%1\": %2")
                           .arg(scene.objects[size_t(object)].name, QString::fromUtf8(error.what())));
            }
        }
        for (const auto& mesh : m_groups[index].finished) {
            scene.instances.push_back({.mesh = mesh, .object = object});
        }
    }
    scene.place();
    require(!scene.bounds.isEmpty(), scene.clips.empty()
                                         ? "it holds no triangles"
                                         : "it holds no triangles, but only a motion, which can be played on a model");
    require(std::isfinite(scene.bounds.radius()), "an object's place or size is not a finite number");
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        scene.materials[i].isShell = isShell(scene, i);
    }
}

} // namespace celsmith
