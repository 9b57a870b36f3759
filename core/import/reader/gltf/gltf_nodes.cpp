#include "core/import/reader/gltf/gltf_nodes.h"

#include "core/import/reader/gltf/gltf_textures.h"
#include "core/scene/pose.h"

#include <glm/gtc/type_ptr.hpp>

namespace celsmith {
namespace {

glm::mat4 localOf(const Json& node) {
    if (node.contains("matrix")) {
        return glm::make_mat4(node["matrix"].get<std::array<float, 16>>().data());
    }
    return transformOf(vectorOf(member(node, "translation"), glm::vec4(0)),
                       vectorOf(member(node, "rotation"), {0, 0, 0, 1}), vectorOf(member(node, "scale"), glm::vec4(1)));
}

class NodeReader {
public:
    NodeReader(const GltfFile& file, SceneBuilder& builder)
        : m_file(file), m_builder(builder), m_parents(member(file.json, "nodes").size(), -1) {
        nodes.objects = m_parents;
        for (int parent = 0; const Json& node : member(file.json, "nodes")) {
            for (const Json& child : member(node, "children")) {
                file.entry("nodes", child);
                m_parents[child.get<size_t>()] = parent;
            }
            ++parent;
        }
    }

    /// With no scenes, every node that has no parent.
    Json rootsOfChosenScene() {
        const Json& scenes = member(m_file.json, "scenes");
        Scene& scene = m_builder.scene;
        const auto chosen = listChoices(scenes, "scene", scene.options.scene, scene.sceneNames, m_builder);
        if (scenes.size() < 2) {
            scene.sceneNames.clear();
        }
        if (!scenes.empty()) {
            return member(m_file.entry("scenes", chosen.value_or(valueOr(m_file.json, "scene", size_t(0)))), "nodes");
        }
        Json roots = Json::array();
        for (size_t node = 0; node < m_parents.size(); ++node) {
            if (m_parents[node] < 0) {
                roots.push_back(node);
            }
        }
        return roots;
    }

    void addTree(const Json& root, int parent, bool showsMeshes) {
        struct Visit {
            const Json& node;
            int object;
            size_t childrenDone = 0;
        };
        std::vector<Visit> path{{m_file.entry("nodes", root), addObject(root, parent)}};
        while (!path.empty()) {
            Visit& visit = path.back();
            if (const Json& children = member(visit.node, "children"); visit.childrenDone < children.size()) {
                const Json& child = children.at(visit.childrenDone++);
                require(path.size() <= m_parents.size(), "a node is its own ancestor");
                path.push_back({m_file.entry("nodes", child), addObject(child, visit.object)});
                continue;
            }
            if (showsMeshes && visit.node.contains("mesh")) {
                nodes.withMeshes.push_back(visit.object);
            }
            path.pop_back();
        }
    }

    void addJointsOf(const Json& skin, int parent) {
        for (const Json& joint : m_file.entry("skins", skin).at("joints")) {
            m_file.entry("nodes", joint);
            size_t root = joint;
            for (size_t steps = 0; nodes.objectOf(joint) < 0 && m_parents[root] >= 0; ++steps) {
                require(steps < m_parents.size(), "a node is its own ancestor");
                root = size_t(m_parents[root]);
            }
            if (nodes.objectOf(joint) < 0) {
                addTree(root, parent, false);
            }
        }
    }

    GltfNodes nodes;

private:
    int addObject(const Json& index, int parent) {
        const Json& node = m_file.entry("nodes", index);
        const QString name = valueOr(node, "name", QString());
        const int object = m_builder.addObject(
            {name.isEmpty() ? QString("nodes[%1]").arg(index.get<int>()) : name, parent, localOf(node),
             !valueOr(extensionOf(node, "KHR_node_visibility"), "visible", true), index.get<int>()});
        int& known = nodes.objects[index.get<size_t>()];
        known = known < 0 ? object : known;
        return object;
    }

    const GltfFile& m_file;
    SceneBuilder& m_builder;
    std::vector<int> m_parents;
};

} // namespace

glm::mat4 transformOf(glm::vec3 translation, glm::vec4 rotation, glm::vec3 scale) {
    const glm::quat turn = glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
    return Placement(translation, turn, scale).matrix();
}

std::optional<size_t> listChoices(const Json& choices, const QString& kind, const QString& wanted, QStringList& names,
                                  SceneBuilder& builder) {
    UniqueNames unique("#");
    for (const Json& choice : choices) {
        const QString name = valueOr(choice, "name", QString());
        names << unique.take(name.isEmpty() ? QString("%1 %2").arg(labelOf(kind)).arg(names.size() + 1) : name);
    }
    if (names.contains(wanted)) {
        return names.indexOf(wanted);
    }
    if (!wanted.isEmpty()) {
        builder.note(QString("this model lacks the %1 \"%2\"").arg(kind, wanted));
    }
    return std::nullopt;
}

GltfNodes addGltfNodes(const GltfFile& file, SceneBuilder& builder) {
    NodeReader reader(file, builder);
    const Json roots = reader.rootsOfChosenScene();
    const int top = roots.size() == 1 ? -1 : builder.addObject({"ROOT"});
    for (const Json& root : roots) {
        reader.addTree(root, top, true);
    }
    for (const int object : std::vector(reader.nodes.withMeshes)) {
        if (const Json& skin = member(file.entry("nodes", builder.scene.objects[size_t(object)].gltfNode), "skin");
            !skin.is_null()) {
            reader.addJointsOf(skin, top);
        }
    }
    return reader.nodes;
}

void addGltfLightsAndCameras(const GltfFile& file, SceneBuilder& builder) {
    Scene& scene = builder.scene;
    for (int object = 0; object < std::ssize(scene.objects); ++object) {
        const int index = scene.objects[size_t(object)].gltfNode;
        if (index < 0) {
            continue;
        }
        const Json& node = file.entry("nodes", index);
        if (const Json& lamp = member(extensionOf(node, "KHR_lights_punctual"), "light"); !lamp.is_null()) {
            const Json& light = member(extensionOf(file.json, "KHR_lights_punctual"), "lights").at(lamp.get<size_t>());
            const auto type = valueOr(light, "type", QString());
            scene.lights.push_back(
                {.object = object,
                 .color = vectorOf(member(light, "color"), glm::vec4(1)) * valueOr(light, "intensity", 1.0f),
                 .type = type == "directional" ? "sun"
                         : type == "spot"      ? "spot"
                                               : "point",
                 .coneDegrees =
                     2 * glm::degrees(valueOr(member(light, "spot"), "outerConeAngle", glm::quarter_pi<float>()))});
        }
        if (node.contains("camera")) {
            const Json& camera = file.entry("cameras", node["camera"]);
            builder.addCamera(object, glm::mat4(1), glm::degrees(valueOr(member(camera, "perspective"), "yfov", 0.0)),
                              2 * std::abs(valueOr(member(camera, "orthographic"), "ymag", 0.0)));
        }
    }
}

} // namespace celsmith
