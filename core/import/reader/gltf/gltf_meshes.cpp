#include "core/import/reader/gltf/gltf_meshes.h"

#include "core/import/gltf_accessor.h"
#include "core/import/reader/gltf/gltf_materials.h"

#include <numeric>
#include <set>

namespace celsmith {
namespace {

enum PrimitiveMode { Triangles = 4, TriangleStrip, TriangleFan };

using Attributes = std::map<std::string, GltfAccessor>;

/// One primitive with its data at hand, so that it can be read on any thread.
struct Primitive {
    int mode = Triangles;
    std::optional<GltfAccessor> indices;
    Attributes attributes;
    size_t material = 0;
    UvSets uvSets{};

    const GltfAccessor* find(const std::string& name) const {
        const auto found = attributes.find(name);
        return found == attributes.end() ? nullptr : &found->second;
    }
    size_t triangleCount() const {
        const size_t corners = indices ? indices->size() : find("POSITION")->size();
        return mode == Triangles ? corners / 3 : std::max<size_t>(corners, 2) - 2;
    }
};

/// Fills the mesh's indices, and gives the file's vertex behind each of the mesh's. Primitives often share one long
/// list of vertices, so only those in use are taken.
std::vector<std::uint32_t> readTriangles(const Primitive& primitive, Mesh& mesh) {
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> numbers(primitive.find("POSITION")->size(), unused);
    std::vector<std::uint32_t> sources;
    mesh.indices.reserve(3 * primitive.triangleCount());
    for (size_t i = 0; i < primitive.triangleCount(); ++i) {
        const std::array corners = primitive.mode == Triangles       ? std::array{3 * i, 3 * i + 1, 3 * i + 2}
                                   : primitive.mode == TriangleStrip ? std::array{i, i + 1 + i % 2, i + 2 - i % 2}
                                                                     : std::array{size_t(0), i + 1, i + 2};
        const auto sourceOf = [&](size_t corner) {
            return primitive.indices ? primitive.indices->whole(corner) : std::uint32_t(corner);
        };
        const std::array triangle{sourceOf(corners[0]), sourceOf(corners[1]), sourceOf(corners[2])};
        if (std::ranges::max(triangle) >= numbers.size()) {
            continue;
        }
        for (const std::uint32_t source : triangle) {
            if (numbers[source] == unused) {
                numbers[source] = std::uint32_t(sources.size());
                sources.push_back(source);
            }
            mesh.indices.push_back(numbers[source]);
        }
    }
    return sources;
}

void readVertices(const Primitive& primitive, const std::vector<std::uint32_t>& sources, Mesh& mesh) {
    mesh.vertices.resize(sources.size());
    const auto read = [&](const std::string& name, auto field, glm::vec4 fallback = glm::vec4(0)) {
        if (const GltfAccessor* accessor = primitive.find(name)) {
            for (size_t i = 0; i < sources.size(); ++i) {
                mesh.vertices[i].*field = accessor->vector(sources[i], fallback);
            }
        }
    };
    const auto uvName = [&](size_t place) { return "TEXCOORD_" + std::to_string(primitive.uvSets[place]); };
    read("POSITION", &Vertex::position);
    read("NORMAL", &Vertex::normal);
    read(primitive.find("NORMAL") ? "TANGENT" : "", &Vertex::tangent);
    read(uvName(0), &Vertex::uv0);
    read(uvName(primitive.find(uvName(1)) ? 1 : 0), &Vertex::uv1);
    read("COLOR_0", &Vertex::color, glm::vec4(1));
}

/// Gives every corner its own vertex, so that the normals made later are flat, as glTF asks where there are none.
void separateFaces(Mesh& mesh) {
    std::vector<Vertex> corners;
    corners.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) {
        corners.push_back(mesh.vertices[index]);
    }
    mesh.vertices = std::move(corners);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

/// `deform` is given the mesh and the file's vertex behind each of its own.
Mesh readPrimitive(const Primitive& primitive,
                   const std::function<void(Mesh&, const std::vector<std::uint32_t>&)>& deform = {}) {
    Mesh mesh{.material = primitive.material};
    const std::vector<std::uint32_t> sources = readTriangles(primitive, mesh);
    readVertices(primitive, sources, mesh);
    if (deform) {
        deform(mesh, sources);
    }
    if (!primitive.find("NORMAL")) {
        separateFaces(mesh);
    }
    return mesh;
}

class GltfMeshReader {
public:
    GltfMeshReader(GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder)
        : m_file(file), m_nodes(nodes), m_builder(builder), m_scene(builder.scene),
          m_variant(listChoices(member(extensionOf(file.json, "KHR_materials_variants"), "variants"), "variant",
                                m_scene.options.materialVariant, m_scene.materialVariants, builder)) {}

    void readMaterials() {
        std::vector<size_t> used;
        std::set<size_t> seen;
        for (const int object : m_nodes.withMeshes) {
            for (const Json& primitive : meshOf(object).at("primitives")) {
                if (seen.insert(materialOf(primitive)).second) {
                    used.push_back(materialOf(primitive));
                }
            }
        }
        // The default one is named last.
        std::ranges::stable_partition(used, [&](size_t it) { return it != defaultMaterial(); });
        m_uvSets = readGltfMaterials(m_file, used, m_builder);
    }

    void addMeshes(int object) {
        const Json& node = nodeOf(object);
        addShapes(object);
        if (node.contains("skin") || !m_builder.shapesOf(object).empty()) {
            showOn(object, readMesh(object, true));
            return;
        }
        const size_t mesh = node["mesh"];
        if (!m_shared.contains(mesh)) {
            m_shared[mesh] = readMesh(object, false);
        }
        showOn(object, m_shared[mesh]);
    }

private:
    const Json& nodeOf(int object) const { return m_file.entry("nodes", m_scene.objects[size_t(object)].gltfNode); }
    const Json& meshOf(int object) const { return m_file.entry("meshes", nodeOf(object)["mesh"]); }
    size_t defaultMaterial() const { return member(m_file.json, "materials").size(); }

    size_t materialOf(const Json& primitive) const {
        const Json* index = &member(primitive, "material");
        for (const Json& mapping : member(extensionOf(primitive, "KHR_materials_variants"), "mappings")) {
            if (m_variant && std::ranges::contains(mapping.at("variants"), Json(*m_variant))) {
                index = &mapping.at("material");
            }
        }
        if (index->is_null() || *index == -1) {
            return defaultMaterial();
        }
        m_file.entry("materials", *index);
        return *index;
    }

    void addShapes(int object) {
        const Json& mesh = meshOf(object);
        const Json& weights = member(nodeOf(object).contains("weights") ? nodeOf(object) : mesh, "weights");
        for (const Json& primitive : mesh["primitives"]) {
            // glTF has no place for the names. Most exporters give them on the mesh, and older UniVRM on each
            // primitive.
            const Json& ofMesh = member(member(mesh, "extras"), "targetNames");
            const Json& names = ofMesh.empty() ? member(member(primitive, "extras"), "targetNames") : ofMesh;
            for (size_t i = m_builder.shapesOf(object).size(); i < member(primitive, "targets").size(); ++i) {
                const bool isNamed = names.is_array() && i < names.size() && names[i].is_string();
                m_builder.addShape(object, i + 1, isNamed ? names[i].get<QString>() : QString(),
                                   i < weights.size() ? weights.at(i).get<float>() : 0);
            }
        }
    }

    const GltfAccessor& accessor(const Json& index) {
        m_file.entry("accessors", index);
        return m_accessors.try_emplace(index.get<size_t>(), m_file, index).first->second;
    }

    Attributes attributesOf(const Json& indices) {
        Attributes attributes;
        for (const auto& [name, index] : indices.items()) {
            // Older UniVRM writes -1 for none, and keeps `extra` among them.
            if (index.is_number() && index >= 0) {
                attributes.emplace(name, accessor(index));
            }
        }
        return attributes;
    }

    /// Nothing if it has no triangles.
    std::optional<Primitive> primitiveOf(const Json& source) {
        Primitive primitive{.mode = valueOr<int>(source, "mode", Triangles), .material = materialOf(source)};
        if (primitive.mode < Triangles || primitive.mode > TriangleFan) {
            m_builder.note("the model's points and lines are not shown");
            return std::nullopt;
        }
        primitive.attributes = attributesOf(source.at("attributes"));
        if (!primitive.find("POSITION")) {
            return std::nullopt;
        }
        // One that is too short could not be matched to the vertices.
        const size_t vertices = primitive.find("POSITION")->size();
        std::erase_if(primitive.attributes, [&](const auto& it) { return it.second.size() < vertices; });
        if (valueOr(source, "indices", -1) >= 0) {
            primitive.indices = accessor(source["indices"]);
        }
        primitive.uvSets = m_uvSets[primitive.material];
        ModelMaterial& material = m_scene.materials[primitive.material];
        material.usesVertexColor |= primitive.find("COLOR_0") && !material.mtoon;
        return primitive;
    }

    void addMoves(const Json& targets, int object, bool hasNormals, const std::vector<std::uint32_t>& sources,
                  Mesh& mesh) {
        std::vector<ShapeMove> moves;
        for (size_t target = 0; target < targets.size(); ++target) {
            const Primitive moved{.attributes = attributesOf(targets.at(target))};
            const GltfAccessor* positions = moved.find("POSITION");
            const GltfAccessor* normals = hasNormals ? moved.find("NORMAL") : nullptr;
            const auto shape = float(m_builder.shapesOf(object)[target]);
            for (std::uint32_t i = 0; i < sources.size(); ++i) {
                const MorphDelta delta{positions ? positions->vector(sources[i]) : glm::vec4(0), shape,
                                       normals ? normals->vector(sources[i]) : glm::vec4(0)};
                if (delta.position != glm::vec3(0) || delta.normal != glm::vec3(0)) {
                    moves.push_back({i, delta});
                }
            }
        }
        m_builder.addMoves(mesh, std::move(moves));
    }

    std::vector<float> jointsOf(const Json& skin) {
        const GltfAccessor* binds =
            skin.contains("inverseBindMatrices") ? &accessor(skin["inverseBindMatrices"]) : nullptr;
        std::vector<float> joints;
        for (const Json& node : skin.at("joints")) {
            glm::mat4 bind(1);
            for (int i = 0; binds && i < 16; ++i) {
                bind[i / 4][i % 4] = binds->number(joints.size(), size_t(i));
            }
            joints.push_back(m_builder.jointFor(m_nodes.objectOf(node), bind));
        }
        return joints;
    }

    static void addInfluences(const Primitive& primitive, const std::vector<float>& joints,
                              const std::vector<std::uint32_t>& sources, Mesh& mesh) {
        for (int set = 0;; ++set) {
            const GltfAccessor* numbers = primitive.find("JOINTS_" + std::to_string(set));
            const GltfAccessor* weights = primitive.find("WEIGHTS_" + std::to_string(set));
            if (!numbers || !weights) {
                return;
            }
            for (size_t i = 0; i < sources.size(); ++i) {
                const glm::vec4 joint = numbers->vector(sources[i]);
                const glm::vec4 weight = weights->vector(sources[i]);
                for (int lane = 0; lane < 4; ++lane) {
                    if (joint[lane] >= 0 && joint[lane] < float(joints.size())) {
                        addInfluence(mesh.vertices[i], joints[size_t(joint[lane])], weight[lane]);
                    }
                }
            }
        }
    }

    size_t readMesh(int object, bool deforms) {
        const Json& skin = member(nodeOf(object), "skin");
        const std::vector<float> joints = skin.is_null() ? std::vector<float>() : jointsOf(m_file.entry("skins", skin));
        std::vector<std::function<Mesh()>> readers;
        size_t triangles = 0;
        for (const Json& source : meshOf(object)["primitives"]) {
            if (const auto primitive = primitiveOf(source)) {
                triangles += primitive->triangleCount();
                const auto deform = [=, this, &joints, &source](Mesh& mesh, const std::vector<std::uint32_t>& sources) {
                    addMoves(member(source, "targets"), object, primitive->find("NORMAL"), sources, mesh);
                    if (!joints.empty()) {
                        addInfluences(*primitive, joints, sources, mesh);
                        m_builder.completeSkin(mesh, object);
                    }
                };
                readers.emplace_back(
                    [=] { return deforms ? readPrimitive(*primitive, deform) : readPrimitive(*primitive); });
            }
        }
        const auto readAll = [readers] {
            return readers | std::views::transform([](const auto& read) { return read(); }) |
                   std::ranges::to<std::vector>();
        };
        return m_builder.addMeshes(readAll, triangles, deforms);
    }

    /// Each GPU instance becomes an object below the node.
    void showOn(int object, size_t group) {
        const Json& placed = member(extensionOf(nodeOf(object), "EXT_mesh_gpu_instancing"), "attributes");
        const Attributes attributes = attributesOf(placed);
        if (attributes.empty()) {
            return m_builder.show(group, object);
        }
        for (size_t i = 0; i < attributes.begin()->second.size(); ++i) {
            const auto value = [&](const char* name, glm::vec4 fallback) {
                return attributes.contains(name) ? attributes.at(name).vector(i) : fallback;
            };
            const glm::mat4 local = transformOf(value("TRANSLATION", glm::vec4(0)), value("ROTATION", {0, 0, 0, 1}),
                                                value("SCALE", glm::vec4(1)));
            const QString name = m_scene.objects[size_t(object)].name + ' ' + QString::number(i + 1);
            m_builder.show(group, m_builder.addObject({name, object, local}));
        }
    }

    GltfFile& m_file;
    const GltfNodes& m_nodes;
    SceneBuilder& m_builder;
    Scene& m_scene;
    std::optional<size_t> m_variant;
    std::vector<UvSets> m_uvSets;
    std::map<size_t, GltfAccessor> m_accessors;
    std::map<size_t, size_t> m_shared; ///< For a mesh of the file that does not deform, the builder's meshes.
};

} // namespace

void addGltfMeshes(GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder) {
    GltfMeshReader reader(file, nodes, builder);
    reader.readMaterials();
    builder.report(0.5);
    for (const int object : std::set(nodes.withMeshes.begin(), nodes.withMeshes.end())) {
        reader.addMeshes(object);
    }
}

} // namespace celsmith
