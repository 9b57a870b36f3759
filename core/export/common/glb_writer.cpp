#include "core/export/common/glb_writer.h"

#include "core/export/common/rest_vertices.h"
#include "core/shot/shot_clips.h"

#include <glm/gtc/type_ptr.hpp>

#include <map>
#include <set>

namespace celsmith {
namespace {

/// glTF nodes cannot hold shear, which other formats can.
bool isSheared(const glm::mat4& transform) {
    const glm::mat3 axes(glm::normalize(glm::vec3(transform[0])), glm::normalize(glm::vec3(transform[1])),
                         glm::normalize(glm::vec3(transform[2])));
    return std::abs(glm::determinant(axes)) < 1 - 1e-6f;
}

/// Shear is a scale along some axes followed by a rotation: S = V·diag·Vᵀ. Jacobi rotations find V.
std::array<glm::mat4, 2> withoutShear(const glm::mat4& transform) {
    glm::dmat3 stretched(transform);
    glm::dmat3 rotation(1);
    for (int sweep = 0; sweep < 24; ++sweep) {
        const int a = sweep % 3;
        const int b = (a + 1) % 3;
        const double angle =
            0.5 * std::atan2(2 * glm::dot(stretched[a], stretched[b]),
                             glm::dot(stretched[a], stretched[a]) - glm::dot(stretched[b], stretched[b]));
        glm::dmat3 turn(1);
        turn[a][a] = turn[b][b] = std::cos(angle);
        turn[a][b] = std::sin(angle);
        turn[b][a] = -std::sin(angle);
        stretched *= turn;
        rotation *= turn;
    }
    glm::mat4 outer{glm::mat3(stretched)};
    outer[3] = transform[3];
    return {outer, glm::mat4(glm::mat3(glm::transpose(rotation)))};
}

template <typename T>
Json numbersOf(const T& value) {
    return std::vector(glm::value_ptr(value), glm::value_ptr(value) + sizeof(T) / sizeof(float));
}

glm::vec4 inGltfOrder(glm::quat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

void place(Json& node, const glm::mat4& transform) {
    const Placement placement(transform);
    node.update({{"translation", numbersOf(placement.translation)},
                 {"rotation", numbersOf(inGltfOrder(placement.rotation))},
                 {"scale", numbersOf(placement.scale)}});
}

class GltfWriter {
public:
    GltfWriter(const CompiledScene& compiled, RestVertices rest)
        : m_compiled(compiled), m_scene(*compiled.scene), m_rest(rest) {}

    GltfFile write(const QStringList& materialNames) {
        m_file.json = {{"asset", {{"version", "2.0"}, {"generator", "Celsmith"}}}, {"scene", 0}};
        Json& json = m_file.json;
        m_namesOfDraws = m_materials = materialNames;
        m_materials.removeDuplicates();
        for (const QString& name : m_materials) {
            json["materials"].push_back({{"name", name}});
        }
        addHierarchy();
        // An engine chooses lights by the node.
        std::map<std::tuple<int, bool, LightGroup>, std::vector<const Draw*>> groups;
        for (const Draw& draw : m_compiled.draws()) {
            groups[{draw.instance.object, draw.instance.mesh->isSkinned,
                    m_compiled.materials()[draw.material].plan.lightGroup}]
                .push_back(&draw);
        }
        std::ranges::for_each(groups | std::views::values, [&](const auto& draws) { addMeshNode(draws); });
        std::ranges::for_each(m_scene.clips, [&](const Clip& clip) { addClip(clip); });
        std::ranges::for_each(clipsOfShot(m_compiled.look, m_scene), [&](const Clip& clip) { addClip(clip); });
        json["nodes"] = m_nodes;
        json["scenes"].push_back({{"nodes", m_roots}});
        return std::move(m_file);
    }

private:
    enum class Use { Other, Vertices = 34962, Indices };

    template <typename Item>
    size_t accessor(const std::vector<Item>& items, Use use = Use::Other) {
        constexpr bool isJoints = std::is_same_v<Item, glm::u16vec4>;
        constexpr size_t width = isJoints ? 4 : sizeof(Item) / 4;
        const size_t view =
            m_file.addView({reinterpret_cast<const char*>(items.data()), qsizetype(items.size() * sizeof(Item))});
        Json made{{"bufferView", view},
                  {"componentType", isJoints              ? 5123
                                    : use == Use::Indices ? 5125
                                                          : 5126},
                  {"count", items.size()},
                  {"type", width == 1    ? "SCALAR"
                           : width == 16 ? "MAT4"
                                         : "VEC" + std::to_string(width)}};
        if (use != Use::Other) {
            m_file.json["bufferViews"][view]["target"] = int(use);
        }
        // glTF needs the range of positions and of key times.
        if constexpr (std::is_same_v<Item, glm::vec3>) {
            Bounds range;
            std::ranges::for_each(items, [&](glm::vec3 item) { range.add(item); });
            made.update({{"min", numbersOf(range.low)}, {"max", numbersOf(range.high)}});
        } else if constexpr (std::is_same_v<Item, float>) {
            made.update({{"min", {std::ranges::min(items)}}, {"max", {std::ranges::max(items)}}});
        }
        m_file.json["accessors"].push_back(made);
        return m_file.json["accessors"].size() - 1;
    }

    size_t addNode(const QString& name, int parent) {
        (parent < 0 ? m_roots : m_nodes[size_t(parent)]["children"]).push_back(m_nodes.size());
        m_nodes.push_back({{"name", name}});
        return m_nodes.size() - 1;
    }

    void addHierarchy() {
        const size_t top = addNode("Celsmith", -1);
        place(m_nodes[top], m_compiled.pose().top);
        for (size_t i = 0; i < m_scene.objects.size(); ++i) {
            const SceneObject& object = m_scene.objects[i];
            int parent = object.parent >= 0  ? int(m_nodeOfObject[size_t(object.parent)])
                         : object.model == 0 ? int(top)
                                             : -1;
            glm::mat4 local = m_compiled.pose().locals[i];
            if (isSheared(local)) {
                const auto [outer, inner] = withoutShear(local);
                parent = int(addNode(object.name + " scale", parent));
                place(m_nodes.back(), outer);
                local = inner;
            }
            m_nodeOfObject.push_back(addNode(object.name, parent));
            place(m_nodes.back(), local);
        }
    }

    /// The joints that the draws use, then one for every other bone, so that an engine keeps them all.
    std::vector<size_t> jointsOf(const std::vector<const Draw*>& draws) const {
        std::map<int, size_t> byObject;
        for (size_t i = 0; i < m_scene.joints.size(); ++i) {
            const int object = m_scene.joints[i].object;
            if (m_scene.objects[size_t(object)].model ==
                    m_scene.objects[size_t(draws.front()->instance.object)].model &&
                !std::ranges::contains(m_scene.instances, object, &Instance::object)) {
                byObject.try_emplace(object, i);
            }
        }
        for (const Draw* draw : draws) {
            for (const Vertex& vertex : draw->instance.mesh->vertices) {
                for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
                    const size_t joint = draw->instance.first.joint + size_t(vertex.joints[i]);
                    byObject[m_scene.joints[joint].object] = joint;
                }
            }
        }
        return byObject | std::views::values | std::ranges::to<std::vector>();
    }

    size_t addSkin(const std::vector<size_t>& joints) {
        if (!m_skins.contains(joints)) {
            Json skin;
            std::vector<glm::mat4> binds;
            for (const size_t joint : joints) {
                skin["joints"].push_back(m_nodeOfObject[size_t(m_scene.joints[joint].object)]);
                binds.push_back(m_scene.joints[joint].inverseBind);
            }
            skin["inverseBindMatrices"] = accessor(binds);
            m_skins.emplace(joints, m_skins.size());
            m_file.json["skins"].push_back(skin);
        }
        return m_skins[joints];
    }

    void addRestVertices(Json& attributes, const Instance& instance, const std::vector<size_t>& joints) {
        std::vector<glm::vec2> first;
        std::vector<glm::vec2> second;
        for (const glm::vec4 vertex : restVertices(m_scene, m_compiled.pose(), instance, joints)) {
            first.emplace_back(vertex.x, vertex.y);
            second.emplace_back(vertex.z, vertex.w);
        }
        attributes["TEXCOORD_6"] = accessor(first, Use::Vertices);
        attributes["TEXCOORD_7"] = accessor(second, Use::Vertices);
    }

    Json geometry(const Instance& instance, const std::vector<size_t>& joints, const std::vector<size_t>& shapes) {
        const Mesh& mesh = *instance.mesh;
        Json& primitive = m_geometry[&mesh];
        if (!primitive.is_null()) {
            return primitive;
        }
        const auto column = [&](auto field) {
            return accessor(mesh.vertices | std::views::transform(field) | std::ranges::to<std::vector>(),
                            Use::Vertices);
        };
        Json attributes{{"POSITION", column(&Vertex::position)},
                        {"NORMAL", column(&Vertex::normal)},
                        {"TANGENT", column(&Vertex::tangent)},
                        {"COLOR_0", column([](const Vertex& vertex) { return glm::clamp(vertex.color, 0.0f, 1.0f); })},
                        {"TEXCOORD_0", column(&Vertex::uv0)},
                        {"TEXCOORD_1", column(&Vertex::uv1)}};
        for (size_t i = 0; i < 3; ++i) {
            attributes["TEXCOORD_" + std::to_string(2 + i)] =
                column([i](const Vertex& vertex) { return vertex.hullNormals[i]; });
        }
        attributes["TEXCOORD_5"] = column(&Vertex::sheet);
        if (m_rest == RestVertices::Written && (mesh.isSkinned || !shapes.empty())) {
            addRestVertices(attributes, instance, joints);
        }
        if (mesh.isSkinned) {
            std::map<int, std::uint16_t> slotOfBone;
            std::ranges::for_each(
                joints, [&](size_t joint) { slotOfBone.emplace(m_scene.joints[joint].object, slotOfBone.size()); });
            attributes["WEIGHTS_0"] = column(&Vertex::weights);
            attributes["JOINTS_0"] = column([&](const Vertex& vertex) {
                glm::u16vec4 numbers(0);
                for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
                    numbers[i] = slotOfBone[m_scene.joints[instance.first.joint + size_t(vertex.joints[i])].object];
                }
                return numbers;
            });
        }
        primitive = {{"attributes", attributes}, {"indices", accessor(mesh.indices, Use::Indices)}};
        std::optional<size_t> still;
        for (const size_t shape : shapes) {
            const auto deltas = [&](glm::vec3 MorphDelta::* field) {
                std::vector<glm::vec3> moves;
                for (const Vertex& vertex : mesh.vertices) {
                    const auto own =
                        std::span(*m_scene.morphDeltas)
                            .subspan(instance.first.delta + size_t(vertex.morphs.x), size_t(vertex.morphs.y));
                    const auto found = std::ranges::find(own, float(shape - instance.first.shape), &MorphDelta::shape);
                    moves.push_back(found == own.end() ? glm::vec3(0) : (*found).*field);
                }
                const bool isStill = std::ranges::all_of(moves, [](glm::vec3 move) { return move == glm::vec3(0); });
                return !isStill ? accessor(moves, Use::Vertices)
                       : still  ? *still
                                : still.emplace(accessor(moves, Use::Vertices));
            };
            primitive["targets"].push_back(
                {{"POSITION", deltas(&MorphDelta::position)}, {"NORMAL", deltas(&MorphDelta::normal)}});
        }
        return primitive;
    }

    std::vector<size_t> shapesOf(int object) const {
        return std::views::iota(size_t(0), m_scene.blendShapes.size()) |
               std::views::filter([&](size_t i) { return object >= 0 && m_scene.blendShapes[i].object == object; }) |
               std::ranges::to<std::vector>();
    }

    void addMeshNode(const std::vector<const Draw*>& draws) {
        const Instance& first = draws.front()->instance;
        const std::vector<size_t> joints = first.mesh->isSkinned ? jointsOf(draws) : std::vector<size_t>();
        const std::vector<size_t> shapes = shapesOf(first.object);
        Json mesh;
        for (const Draw* draw : draws) {
            mesh["primitives"].push_back(geometry(draw->instance, joints, shapes));
            mesh["primitives"].back()["material"] =
                m_materials.indexOf(m_namesOfDraws[draw - m_compiled.draws().data()]);
        }
        for (const size_t shape : shapes) {
            mesh["weights"].push_back(m_compiled.pose().shapes[shape]);
            mesh["extras"]["targetNames"].push_back(m_scene.blendShapes[shape].name);
        }
        const auto [entry, isNew] = m_meshes.try_emplace(mesh.dump(), m_meshes.size());
        if (isNew) {
            m_file.json["meshes"].push_back(mesh);
        }
        // A skinned mesh is placed by its joints alone, so its node stands at the top.
        const bool standsAlone = first.object < 0 || first.mesh->isSkinned;
        size_t node =
            standsAlone
                ? addNode(first.object < 0 ? "Ground" : m_scene.objects[size_t(first.object)].name + " mesh", -1)
                : m_nodeOfObject[size_t(first.object)];
        if (m_nodes[node].contains("mesh")) {
            node = addNode(m_scene.objects[size_t(first.object)].name + " part", int(node));
        }
        m_nodes[node]["mesh"] = entry->second;
        if (first.object < 0) {
            place(m_nodes[node], first.transform);
        } else if (first.mesh->isSkinned) {
            m_nodes[node]["skin"] = addSkin(joints);
        }
        m_meshNodes.emplace(first.object, node);
    }

    /// The sampler's output: each key's value, with a cubic key's slopes on either side.
    template <typename T>
    static std::vector<T> keysOf(const Track<T>& track) {
        if (track.interpolation != Interpolation::Cubic) {
            return track.values;
        }
        std::vector<T> keys;
        for (size_t i = 0; i < track.values.size(); ++i) {
            keys.insert(keys.end(), {track.slopes[i][0], track.values[i], track.slopes[i][1]});
        }
        return keys;
    }

    void addChannel(Json& animation, size_t node, const char* path, const auto& track, const auto& keys) {
        if (track.times.empty()) {
            return;
        }
        if (!m_times.contains(track.times)) {
            m_times[track.times] = accessor(track.times);
        }
        const size_t sampler = animation["samplers"].size();
        animation["samplers"].push_back({{"input", m_times[track.times]},
                                         {"interpolation", gltfInterpolations[size_t(track.interpolation)]},
                                         {"output", accessor(keys)}});
        animation["channels"].push_back({{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
    }

    /// glTF has one channel for all the shapes of a node, so tracks that are keyed differently are sampled together.
    void addShapeChannel(Json& animation, const Clip& clip, int object, size_t node) {
        std::map<size_t, const Track<float>*> tracks;
        std::set<float> times;
        for (const auto& [shape, track] : clip.shapes) {
            if (m_scene.blendShapes[shape].object == object) {
                tracks[shape] = &track;
                times.insert_range(track.times);
            }
        }
        if (tracks.empty()) {
            return;
        }
        Track<float> shared{{times.begin(), times.end()}, {}, tracks.begin()->second->interpolation};
        for (const Track<float>* track : tracks | std::views::values) {
            if (track->times != shared.times || track->interpolation != shared.interpolation) {
                shared.interpolation = Interpolation::Linear;
            }
        }
        const std::vector<size_t> shapes = shapesOf(object);
        std::vector<float> keys;
        for (size_t key = 0; key < shared.times.size(); ++key) {
            const auto addSlopes = [&](size_t side) {
                for (const size_t shape :
                     shared.interpolation == Interpolation::Cubic ? shapes : std::vector<size_t>()) {
                    keys.push_back(tracks.contains(shape) ? tracks[shape]->slopes[key][side] : 0);
                }
            };
            addSlopes(0);
            for (const size_t shape : shapes) {
                keys.push_back(tracks.contains(shape) ? tracks[shape]->at(shared.times[key], 0)
                                                      : m_compiled.pose().shapes[shape]);
            }
            addSlopes(1);
        }
        addChannel(animation, node, "weights", shared, keys);
    }

    void addClip(const Clip& clip) {
        Json animation{{"name", clip.name}};
        for (const Clip::Motion& motion : clip.motions) {
            const size_t node = m_nodeOfObject[size_t(motion.object)];
            addChannel(animation, node, "translation", motion.translation, keysOf(motion.translation));
            addChannel(animation, node, "rotation", motion.rotation,
                       keysOf(motion.rotation) | std::views::transform(inGltfOrder) | std::ranges::to<std::vector>());
            addChannel(animation, node, "scale", motion.scale, keysOf(motion.scale));
        }
        for (const auto& [object, node] : m_meshNodes) {
            addShapeChannel(animation, clip, object, node);
        }
        if (animation.contains("channels")) {
            m_file.json["animations"].push_back(animation);
        }
    }

    const CompiledScene& m_compiled;
    const Scene& m_scene;
    RestVertices m_rest;
    GltfFile m_file;
    QStringList m_namesOfDraws;
    QStringList m_materials;
    Json m_nodes = Json::array();
    Json m_roots = Json::array();
    std::vector<size_t> m_nodeOfObject;
    std::multimap<int, size_t> m_meshNodes;
    std::map<const Mesh*, Json> m_geometry;
    std::map<std::string, size_t> m_meshes;
    std::map<std::vector<size_t>, size_t> m_skins;
    std::map<std::vector<float>, size_t> m_times;
};

} // namespace

GltfFile writeGltf(const CompiledScene& compiled, const QStringList& materialNames, RestVertices rest) {
    return GltfWriter(compiled, rest).write(materialNames);
}

} // namespace celsmith
