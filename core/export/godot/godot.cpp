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
    for (const auto& [lookMaterial, modelMaterial, plan] : stage.materials) {
        const QString family = lookMaterial.isEmpty() ? "imported" : lookMaterial;
        const QString name = family + '_' + modelMaterial;
        const QString hull = plan.hullVertex.isEmpty()
                                 ? QString()
                                 : resources.addMaterial(name + "_hull", family + "_hull", hullShader(plan));
        names << resources.addMaterial(name, family, surfaceShader(plan), hull, plan.isBackdrop ? -100 : 0);
    }
    return names;
}

QString surfaceOverrides(const Stage& stage, const WrittenModel& model) {
    QMap<QString, QString> properties;
    for (size_t i = 0; i < stage.draws.size(); ++i) {
        properties[model.surfaces[i].path] += QString("surface_material_override/%1 = ExtResource(\"material_%2\")\n")
                                                  .arg(model.surfaces[i].index)
                                                  .arg(stage.draws[i].material);
        if (stage.draws[i].instance.object < 0) {
            properties[model.surfaces[i].path] += "cast_shadow = 0\n";
        }
    }
    QString text;
    for (const auto& [path, lines] : properties.asKeyValueRange()) {
        text += QString("\n[node name=\"%1\" parent=\"Model/%2\"]\n%3")
                    .arg(path.section('/', -1), path.section('/', 0, -2), lines);
    }
    return text;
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
    const WrittenModel model = writeGlb(stage, materials);
    QString links;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        links += QString("[ext_resource type=\"Material\" path=\"materials/%1.tres\" id=\"material_%2\"]\n")
                     .arg(materials[i])
                     .arg(i);
    }
    // Wider than the viewport's range, so that the camera can be moved in the editor.
    const glm::vec2 clip = camera.clipRange(stage.bounds) * glm::vec2(0.1f, 4);
    made.files["main.tscn"] =
        fromTemplate("main.tscn", {{"materials", links},
                                   {"background", background},
                                   {"surfaces", surfaceOverrides(stage, model)},
                                   {"camera_transform", transform(camera.toWorld())},
                                   {"projection", camera.isOrthographic() ? "1" : "0"},
                                   {"fov", number(camera.fov)},
                                   {"ortho_height", number(camera.isOrthographic() ? camera.orthoHeight : 1)},
                                   {"near", number(clip.x)},
                                   {"far", number(clip.y)},
                                   {"lights", lightNodes(stage, camera)}})
            .toUtf8();
    made.files["model.glb"] = model.glb;
    made.files["README.md"] = fromTemplate("README.md").toUtf8();
    made.starterFiles["model.glb.import"] = fromTemplate("model.import").toUtf8();
    made.starterFiles["project.godot"] = fromTemplate("project.godot", {{"width", QString::number(size.width())},
                                                                        {"height", QString::number(size.height())}})
                                             .toUtf8();
    return made;
}

} // namespace celsmith
