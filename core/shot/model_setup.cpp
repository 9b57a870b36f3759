#include "core/shot/model_setup.h"

#include "core/look/edit/editing.h"
#include "core/look/layout.h"
#include "core/look/variants/variants.h"
#include "core/scene/anatomy.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {

namespace {

bool isModelRoot(const SceneObject& object) {
    return object.model > 0 && object.parent < 0;
}

QString ownNameOf(const SceneObject& object) {
    return object.model == 0 ? object.name : object.name.section('/', 1);
}

bool isOfSubject(const Scene& scene, const Instance& instance) {
    return scene.objects[size_t(instance.object)].model == 0;
}

QStringList warningsOn(const ModelSetup& model, const Scene& scene) {
    QStringList warnings;
    for (const QString& texture : scene.missingTextures) {
        const QString cause = scene.unreadableTextures.value(texture);
        warnings << QString("the model's texture \"%1\" %2")
                        .arg(texture, cause.isEmpty() ? "is missing" : "cannot be read: " + cause);
    }
    for (const QString& name : model.hiddenObjects) {
        if (!std::ranges::contains(scene.objects, name, &SceneObject::name)) {
            warnings << QString(
                            "the look hides the object \"%1\", which this model lacks; if it was renamed, it now shows")
                            .arg(name);
        }
    }
    for (const QString& name : model.blendShapes.keys()) {
        if (std::ranges::none_of(scene.blendShapes, [&](const BlendShape& it) { return it.isCalled(name); })) {
            warnings << QString("this model lacks the blend shape \"%1\"").arg(name);
        }
    }
    if (!model.clip.isEmpty() && !scene.clip(model.clip)) {
        warnings << QString("this model lacks the clip \"%1\"").arg(model.clip);
    }
    for (const QString& name : model.boneTurns.keys() + model.bones.values()) {
        if (!name.isEmpty() && !std::ranges::contains(scene.objects, name, &SceneObject::name)) {
            warnings << QString("this model lacks the bone \"%1\"").arg(name);
        }
    }
    return warnings + scene.notes;
}

} // namespace

glm::mat4 adjustmentOf(const ModelSetup& model) {
    static const QMap<QString, glm::mat3> turns{{"z", {1, 0, 0, 0, 0, -1, 0, 1, 0}},
                                                {"minus_z", {1, 0, 0, 0, 0, 1, 0, -1, 0}},
                                                {"x", {0, 1, 0, -1, 0, 0, 0, 0, 1}},
                                                {"minus_x", {0, -1, 0, 1, 0, 0, 0, 0, 1}},
                                                {"minus_y", {-1, 0, 0, 0, -1, 0, 0, 0, 1}}};
    const glm::mat4 upright(turns.value(model.setup.get<QString>("up_axis"), glm::mat3(1)) *
                            model.setup.number("scale"));
    return glm::rotate(glm::mat4(1), glm::radians(model.setup.number("turn")), {0, 1, 0}) * upright;
}

bool findsRolesByColor(const ModelSetup& model) {
    return model.setup.get<QString>("roles") != "by_names";
}

std::shared_ptr<const Scene> adjusted(const std::shared_ptr<const Scene>& scene, const ModelSetup& model) {
    const glm::mat4 adjustment = adjustmentOf(model);
    if (!scene || (scene->adjustment == adjustment && scene->findsRolesByColor == findsRolesByColor(model))) {
        return scene;
    }
    auto moved = std::make_shared<Scene>(*scene);
    moved->adjustment = adjustment;
    moved->findsRolesByColor = findsRolesByColor(model);
    moved->memory = std::make_shared<SceneMemory>();
    moved->place();
    findAnatomy(*moved);
    return moved;
}

bool isHidden(const Look& look, const Scene& scene, const SceneObject& object) {
    const ModelSetup& model = setupOf(look, scene, object.model);
    if (isModelRoot(object)) {
        return !model.setup.get<bool>("visible");
    }
    return (!model.hiddenObjects.isEmpty() && model.hiddenObjects.contains(ownNameOf(object))) ||
           (object.isHidden && !model.shownObjects.contains(ownNameOf(object)));
}

void setHidden(Look& look, const Scene& scene, const SceneObject& object, bool hidden) {
    ModelSetup& model = *look.findModel(setupOf(look, scene, object.model).name());
    if (isModelRoot(object)) {
        return model.setup.set("visible", !hidden);
    }
    const QString name = ownNameOf(object);
    model.hiddenObjects.removeAll(name);
    model.shownObjects.removeAll(name);
    if (hidden != object.isHidden) {
        (hidden ? model.hiddenObjects : model.shownObjects) << name;
    }
}

bool isShown(const Look& look, const Scene& scene, const Instance& instance) {
    const Node& setup = setupOf(look, scene, scene.objects[size_t(instance.object)].model).setup;
    if (!setup.get<bool>("visible") ||
        (scene.materials[instance.material()].isShell && setup.get<QString>("shells") == "replace")) {
        return false;
    }
    for (int object = instance.object; object >= 0; object = scene.objects[size_t(object)].parent) {
        if (isHidden(look, scene, scene.objects[size_t(object)])) {
            return false;
        }
    }
    return true;
}

Bounds shownBounds(const Look& look, const Scene& scene) {
    Bounds bounds;
    for (const Instance& instance : scene.instances) {
        bounds.add(isOfSubject(scene, instance) && isShown(look, scene, instance) ? instance.bounds : Bounds());
    }
    const Bounds subject = placedBounds(bounds.isEmpty() ? scene.bounds : bounds, look);
    // Other figures share the subject's floor. A set brings its own.
    Bounds company = subject;
    for (size_t model = 1; model < scene.models.size(); ++model) {
        const ModelSetup& setup = setupOf(look, scene, model);
        if (const Bounds other = placedBounds(ownScene(scene, model).bounds, setup);
            setup.setup.get<bool>("visible") && other.radius() < subject.radius() * 4) {
            company.add(other);
        }
    }
    company.low.y = subject.low.y;
    return company;
}

void frameShown(Camera& camera, const Look& look, const Scene& scene, double aspect,
                const std::function<bool(const Instance&)>& isChosen) {
    const Pose pose = poseOf(look, scene);
    std::vector<glm::vec3> points;
    for (const Instance& instance : scene.instances) {
        if (!instance.bounds.isEmpty() && (isChosen ? isChosen(instance) : isOfSubject(scene, instance)) &&
            isShown(look, scene, instance)) {
            points.append_range(worldPositions(scene, pose, instance));
        }
    }
    camera.frame(points.empty() ? std::vector(std::from_range, subjectBounds(look, scene).corners()) : points, aspect);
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
    const Bounds bounds = subjectBounds(look, scene);
    for (const ModelLight& light : scene.lights) {
        const glm::dmat4 placed = pose.objects[size_t(light.object)] * light.local;
        const glm::dvec3 toLight = glm::normalize(placed[2]);
        Node node = Node::make(freeNodeId(look, scene.objects[size_t(light.object)].name), light.type);
        node.setWithinRange("azimuth", glm::degrees(std::atan2(toLight.x, toLight.z)));
        node.setWithinRange("elevation", glm::degrees(std::asin(toLight.y)));
        node.setWithinRange("intensity", strengthOf(light) / strongest[light.type]);
        node.set("color", Color::fromLinear(light.color / strengthOf(light)));
        if (light.type != "sun") {
            const glm::dvec3 offset = (glm::dvec3(placed[3]) - glm::dvec3(bounds.centre())) / double(bounds.radius());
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
    const Bounds bounds = subjectBounds(look, scene);
    Camera view = camera.lens;
    view.eye = placed[3];
    view.target = glm::vec3(placed[3]) +
                  forward * std::max(glm::dot(bounds.centre() - glm::vec3(placed[3]), forward), bounds.radius() / 4);
    view.orthoHeight *= look.setup.number("scale");
    return view;
}

QStringList modelWarnings(const Look& look, const Scene& scene) {
    QStringList warnings = warningsOn(look, ownScene(scene, 0));
    if (look.hiddenObjects.isEmpty() && look.setup.get<bool>("visible") &&
        std::ranges::none_of(scene.instances, [&](const Instance& it) { return isShown(look, scene, it); })) {
        warnings << "the model's file hides all of its objects; the outliner can show them";
    }
    for (const ModelSetup& other : look.otherModels) {
        const auto model = std::ranges::find(scene.models, other.name(), &SceneModel::name);
        for (const QString& warning : model == scene.models.end()
                                          ? QStringList("it has not been read from " + other.model.value_or(""))
                                          : warningsOn(other, *model->own)) {
            warnings << other.name() + ": " + warning;
        }
    }
    return warnings;
}

QStringList imageFiles(const Look& look, const Scene& scene) {
    QStringList paths;
    for (size_t model = 0; model < modelCount(scene); ++model) {
        paths += ownScene(scene, model).textureFiles;
    }
    for (const Node& node : look.nodes) {
        for (const Port& port : node.type->inputs) {
            if (port.type == PortType::File && !node.get<QString>(port.id).isEmpty()) {
                paths << node.get<QString>(port.id);
            }
        }
    }
    return paths;
}

QStringList sourceFiles(const Look& look, const Scene& scene) {
    QStringList paths{look.reference};
    for (const QString& variant : variantNames(look)) {
        paths += imageFiles(withVariantShown(look, variant), scene);
    }
    paths.removeDuplicates();
    for (size_t model = 0; model < modelCount(scene); ++model) {
        paths += ownScene(scene, model).files();
    }
    for (const ModelSetup* model : look.models()) {
        paths << model->motion << (model == &look ? QString() : model->model.value_or(""));
    }
    return paths;
}

} // namespace celsmith
