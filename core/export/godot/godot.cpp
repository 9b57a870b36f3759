#include "core/export/godot/godot.h"

#include "core/export/glb_writer.h"
#include "core/export/godot/resources.h"
#include "core/export/godot/syntax.h"

#include <algorithm>

namespace celsmith {
namespace {

using namespace godot;

QStringList addMaterials(const Stage& stage, Resources& resources) {
    QStringList names;
    for (const auto& [lookMaterial, modelMaterial, plan, isHair] : stage.materials) {
        const QString family = lookMaterial.isEmpty() ? "imported" : lookMaterial;
        const QString name = family + '_' + modelMaterial;
        const int priority = plan.isBackdrop                      ? -100
                             : plan.alphaMode != AlphaMode::Blend ? 0
                                                                  : plan.queueOffset - (plan.writesDepth ? 20 : 0);
        QString next;
        if (stage.showsThroughHair() && plan.throughOpacity > 0) {
            next =
                resources.addMaterial(name + "_through", family + "_through", throughHairShader(plan, stage), {}, 101);
        }
        if (stage.showsThroughHair() && !isHair && plan.alphaMode == AlphaMode::Opaque) {
            next = resources.addMaterial(name + "_depth", "fringe_depth", fringeDepthShader(plan, stage), next, 100);
        }
        if (!plan.hullVertex.isEmpty()) {
            next = resources.addMaterial(name + "_hull", family + "_hull",
                                         hullShader(plan, isHair && stage.showsThroughHair()), next, priority);
        }
        names << resources.addMaterial(name, family, surfaceShader(plan, isHair && stage.showsThroughHair()), next,
                                       priority);
    }
    return names;
}

/// What celsmith_look.gd is given.
QMap<QString, QString> scriptValues(const Stage& stage, const QStringList& materials) {
    const Scene& scene = *stage.scene;
    QMap<QString, QString> byName;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        const QString& original = stage.materials[size_t(i)].modelMaterial;
        const QString entry = QString(": ExtResource(\"material_%1\")").arg(i);
        byName[materials[i]] = string(materials[i]) + entry;
        // A model material that was not cut up can also be found in the studio's own import.
        if (!original.isEmpty() && !materials.contains(original) &&
            std::ranges::count(stage.materials, original, &StagedMaterial::modelMaterial) == 1) {
            byName[original] = string(original) + entry;
        }
    }
    QMap<QString, QString> shapes;
    for (size_t i = 0; i < scene.blendShapes.size(); ++i) {
        if (stage.pose.shapes[i] != 0) {
            shapes[scene.blendShapes[i].name] = string(scene.blendShapes[i].name) + ": " + number(stage.pose.shapes[i]);
        }
    }
    const auto bone = size_t(scene.head.bone);
    return {{"material_names", byName.values().join(",\n")},
            {"blend_shapes", shapes.values().join(",\n")},
            {"head_bone", string(scene.head.bone < 0 ? QString() : scene.objects[bone].name)},
            {"head_offset",
             transform(scene.head.bone < 0 ? stage.head : glm::inverse(stage.pose.objects[bone]) * stage.head)}};
}

QString lightNodes(const Stage& stage, const Camera& camera) {
    const QStringList templates{"sun.tscn", "point.tscn", "spot.tscn"};
    UniqueNames names;
    QString text;
    for (const Light& light : stage.lights(camera)) {
        const glm::mat4 toParent = light.followsCamera ? glm::inverse(camera.toWorld()) : glm::mat4(1);
        const QString shared = fromTemplate(
            "light.tscn", {{"transform", transform(toParent * aimedTransform(light.position, -light.toLight))},
                           {"color", color(light.color.linear())},
                           {"energy", number(light.intensity)},
                           {"shadows", boolean(light.castsShadow)}});
        text += '\n' +
                fromTemplate(templates[int(light.kind)], {{"name", names.take(plainName(light.name, "light"))},
                                                          {"parent", light.followsCamera ? "Camera" : "Rig"},
                                                          {"shared", shared.trimmed()},
                                                          {"shadow_distance", number(camera.clipRange(stage.bounds).y)},
                                                          {"pancake", number(stage.bounds.radius() * 2)},
                                                          {"bias", number(stage.bounds.radius() * 0.01)},
                                                          {"range", number(light.range)},
                                                          {"angle", number(glm::degrees(light.halfAngle))},
                                                          {"softness", number(light.coneSoftness)}});
    }
    return text;
}

QStringList notesOn(const Stage& stage, const Camera& camera) {
    constexpr int mostSuns = 8;
    QStringList notes;
    if (std::ranges::count(stage.lights(camera), LightKind::Sun, &Light::kind) > mostSuns) {
        notes << QString("Godot draws only %1 suns; the rest are exported, but give no light").arg(mostSuns);
    }
    for (const Node* node : stage.look.screenChain()) {
        if (!node->bypassed && !node->is("scene")) {
            notes
                << QString("%1 (%2) is dropped: the Godot export has no screen chain").arg(node->id, node->type->label);
        }
    }
    return notes;
}

} // namespace

Export exportGodot(const Stage& stage, const Camera& camera, QSize size) {
    Export made{.notes = notesOn(stage, camera)};
    Resources resources(made);
    const QString background = resources.addMaterial("background", "background", backgroundShader(stage));
    const QStringList materials = addMaterials(stage, resources);

    QString links;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        links += QString("[ext_resource type=\"Material\" path=\"materials/%1.tres\" id=\"material_%2\"]\n")
                     .arg(materials[i])
                     .arg(i);
    }
    // Wider than the viewport's range, so that the camera can be moved in the editor.
    const glm::vec2 clip = camera.clipRange(stage.bounds) * glm::vec2(0.1f, 4);
    QMap<QString, QString> values = scriptValues(stage, materials);
    values.insert({{"materials", links},
                   {"background", background},

                   {"camera_transform", transform(camera.toWorld())},
                   {"projection", camera.isOrthographic() ? "1" : "0"},
                   {"fov", number(camera.fov)},
                   {"ortho_height", number(camera.isOrthographic() ? camera.orthoHeight : 1)},
                   {"near", number(clip.x)},
                   {"far", number(clip.y)},
                   {"lights", lightNodes(stage, camera)}});
    made.files["main.tscn"] = fromTemplate("main.tscn", values).toUtf8();
    made.files["celsmith_look.gd"] = fromTemplate("celsmith_look.gd").toUtf8();
    made.files["model.glb"] = writeGltf(stage, materials).toGlb();
    made.files["README.md"] = fromTemplate("README.md").toUtf8();
    made.starterFiles["model.glb.import"] = fromTemplate("model.import").toUtf8();
    made.starterFiles["project.godot"] = fromTemplate("project.godot", {{"width", QString::number(size.width())},
                                                                        {"height", QString::number(size.height())}})
                                             .toUtf8();
    return made;
}

} // namespace celsmith
