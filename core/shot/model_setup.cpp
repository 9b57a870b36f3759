#include "core/shot/model_setup.h"

#include "core/look/edit/editing.h"
#include "core/look/layout.h"
#include "core/scene/anatomy.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {

Pose poseOf(const Look& look, const Scene& scene) {
    return poseOf(scene, scene.clip(look.clip), look.time, look.blendShapes);
}

std::shared_ptr<const Scene> adjusted(const std::shared_ptr<const Scene>& scene, const Look& look) {
    static const QMap<QString, glm::mat3> turns{{"z", {1, 0, 0, 0, 0, -1, 0, 1, 0}},
                                                {"minus_z", {1, 0, 0, 0, 0, 1, 0, -1, 0}},
                                                {"x", {0, 1, 0, -1, 0, 0, 0, 0, 1}},
                                                {"minus_x", {0, -1, 0, 1, 0, 0, 0, 0, 1}},
                                                {"minus_y", {-1, 0, 0, 0, -1, 0, 0, 0, 1}}};
    const glm::mat4 upright(turns.value(look.setup.get<QString>("up_axis"), glm::mat3(1)) * look.setup.number("scale"));
    const glm::mat4 adjustment =
        glm::rotate(glm::mat4(1), glm::radians(look.setup.number("turn")), {0, 1, 0}) * upright;
    if (!scene || scene->adjustment == adjustment) {
        return scene;
    }
    auto moved = std::make_shared<Scene>(*scene);
    moved->adjustment = adjustment;
    moved->memory = std::make_shared<SceneMemory>();
    moved->place();
    findAnatomy(*moved);
    return moved;
}

bool isHidden(const Look& look, const SceneObject& object) {
    return look.hiddenObjects.contains(object.name) || (object.isHidden && !look.shownObjects.contains(object.name));
}

void setHidden(Look& look, const SceneObject& object, bool hidden) {
    look.hiddenObjects.removeAll(object.name);
    look.shownObjects.removeAll(object.name);
    if (hidden != object.isHidden) {
        (hidden ? look.hiddenObjects : look.shownObjects) << object.name;
    }
}

bool isShown(const Look& look, const Scene& scene, const Instance& instance) {
    if (scene.materials[instance.mesh->material].isShell && look.setup.get<QString>("shells") == "replace") {
        return false;
    }
    for (int object = instance.object; object >= 0; object = scene.objects[size_t(object)].parent) {
        if (isHidden(look, scene.objects[size_t(object)])) {
            return false;
        }
    }
    return true;
}

Bounds shownBounds(const Look& look, const Scene& scene) {
    Bounds bounds;
    for (const Instance& instance : scene.instances) {
        bounds.add(isShown(look, scene, instance) ? instance.bounds : Bounds());
    }
    return bounds.isEmpty() ? scene.bounds : bounds;
}

void frameShown(Camera& camera, const Look& look, const Scene& scene, double aspect) {
    const Pose pose = poseOf(look, scene);
    std::vector<glm::vec3> points;
    for (const Instance& instance : scene.instances) {
        if (!instance.bounds.isEmpty() && isShown(look, scene, instance)) {
            points.append_range(worldPositions(scene, pose, instance));
        }
    }
    camera.frame(points.empty() ? std::vector(std::from_range, scene.bounds.corners()) : points, aspect);
}

Result<> adoptLights(Look& look, const Scene& scene) {
    const auto rigs = look.sources({look.root()->id, "rig"});
    if (scene.lights.empty() || rigs.empty()) {
        return failure(rigs.empty() ? "no rig is wired to the output" : "the model has no lights");
    }
    const auto strengthOf = [](const ModelLight& light) {
        return std::max({light.color.r, light.color.g, light.color.b, 1e-9f});
    };
    QMap<QString, float> strongest;
    for (const ModelLight& light : scene.lights) {
        strongest[light.type] = std::max(strongest[light.type], strengthOf(light));
    }
    const Pose pose = poseOf(look, scene);
    for (const ModelLight& light : scene.lights) {
        const glm::dmat4 placed = pose.objects[size_t(light.object)] * light.local;
        const glm::dvec3 toLight = glm::normalize(placed[2]);
        Node node = Node::make(freeNodeId(look, scene.objects[size_t(light.object)].name), light.type);
        node.setWithinRange("azimuth", glm::degrees(std::atan2(toLight.x, toLight.z)));
        node.setWithinRange("elevation", glm::degrees(std::asin(toLight.y)));
        node.setWithinRange("intensity", strengthOf(light) / strongest[light.type]);
        node.set("color", Color::fromLinear(light.color / strengthOf(light)));
        if (light.type != "sun") {
            const glm::dvec3 offset =
                (glm::dvec3(placed[3]) - glm::dvec3(scene.bounds.centre())) / double(scene.bounds.radius());
            node.set("offset", glm::clamp(glm::round(offset * 1e4) / 1e4, -100.0, 100.0));
            node.set("distance", 0.0);
            node.setWithinRange("range", 2 * glm::length(offset) + 1);
        }
        if (light.type == "spot") {
            node.setWithinRange("angle", light.coneDegrees);
        }
        look.wires.push_back({{node.id, "light"}, {rigs.front().node, "lights"}});
        look.nodes.push_back(node);
    }
    arrangeCanvas(look, {});
    return {};
}

Camera cameraFrom(const ModelCamera& camera, const Look& look, const Scene& scene) {
    const glm::mat4 placed = poseOf(look, scene).objects[size_t(camera.object)] * camera.local;
    const glm::vec3 forward = -glm::normalize(glm::vec3(placed[2]));
    Camera view = camera.lens;
    view.eye = placed[3];
    view.target =
        glm::vec3(placed[3]) +
        forward * std::max(glm::dot(scene.bounds.centre() - glm::vec3(placed[3]), forward), scene.bounds.radius() / 4);
    view.orthoHeight *= look.setup.number("scale");
    return view;
}

QStringList modelWarnings(const Look& look, const Scene& scene) {
    QStringList warnings;
    for (const QString& texture : scene.missingTextures) {
        const QString cause = scene.unreadableTextures.value(texture);
        warnings << QString("the model's texture \"%1\" %2")
                        .arg(texture, cause.isEmpty() ? "is missing" : "cannot be read: " + cause);
    }
    for (const QString& name : look.hiddenObjects) {
        if (!std::ranges::contains(scene.objects, name, &SceneObject::name)) {
            warnings << QString(
                            "the look hides the object \"%1\", which this model lacks; if it was renamed, it now shows")
                            .arg(name);
        }
    }
    if (look.hiddenObjects.isEmpty() &&
        std::ranges::none_of(scene.instances, [&](const Instance& it) { return isShown(look, scene, it); })) {
        warnings << "the model's file hides all of its objects; the outliner can show them";
    }
    for (const QString& name : look.blendShapes.keys()) {
        if (std::ranges::none_of(scene.blendShapes, [&](const BlendShape& it) { return it.isCalled(name); })) {
            warnings << QString("this model lacks the blend shape \"%1\"").arg(name);
        }
    }
    if (!look.clip.isEmpty() && !scene.clip(look.clip)) {
        warnings << QString("this model lacks the clip \"%1\"").arg(look.clip);
    }
    return warnings + scene.notes;
}

QStringList imageFiles(const Look& look, const Scene& scene) {
    QStringList paths = scene.textureFiles;
    for (const Node& node : look.nodes) {
        if (node.values.contains("file") && !node.get<QString>("file").isEmpty()) {
            paths << node.get<QString>("file");
        }
    }
    return paths;
}

QStringList sourceFiles(const Look& look, const Scene& scene) {
    return scene.files() + imageFiles(look, scene) + QStringList(look.reference);
}

} // namespace celsmith
