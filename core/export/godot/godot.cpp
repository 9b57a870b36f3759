#include "core/export/godot/godot.h"

#include "core/base/files.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/godot/resources.h"
#include "core/export/godot/screen_node.h"
#include "core/export/godot/syntax.h"

#include <algorithm>
#include <set>

namespace celsmith {
namespace {

using namespace godot;

/// Each pass is a material, and the next pass of the one before it.
QString addMaterial(const CompiledScene& compiled, size_t draw, Resources& resources) {
    static const QStringList suffixes{"", "_hull", "_depth", "_through"};
    const CompiledMaterial& material = compiled.materialOf(draw);
    QString next;
    for (const MeshPass& pass : passesOf(material, *compiled.plan) | std::views::reverse) {
        ShaderFile shader = meshShader(material, pass, compiled);
        if (!compiled.screen().passes.empty() && !pass.isBehindHair()) {
            shader.bindings.uniforms.push_back({.name = "draw_id", .source = {glm::vec4(float(compiled.idOf(draw)))}});
        }
        const QString& suffix = suffixes[int(pass.kind)];
        const QString shaderName =
            pass.kind == MeshPass::Kind::FringeDepth ? "fringe_depth" : familyName(material) + suffix;
        next = resources.addMaterial(materialName(material) + suffix, shaderName, shader, next, pass.order);
    }
    return next;
}

/// What celsmith_look.gd is given.
QMap<QString, QString> scriptValues(const CompiledScene& compiled, const QStringList& materials) {
    const Scene& scene = *compiled.scene;
    QStringList entries;
    for (const auto& [name, material] : replacementsByName(compiled, materials).asKeyValueRange()) {
        entries << string(name) + QString(": ExtResource(\"material_%1\")").arg(material);
    }
    QMap<QString, QString> shapes;
    for (size_t i = 0; i < scene.blendShapes.size(); ++i) {
        if (compiled.pose().shapes[i] != 0) {
            shapes[scene.blendShapes[i].name] =
                string(scene.blendShapes[i].name) + ": " + number(compiled.pose().shapes[i]);
        }
    }
    QStringList otherHeads;
    for (size_t model = 1; model < compiled.heads().size(); ++model) {
        std::set<QString> own;
        for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
            if (compiled.materialOf(draw).model == model) {
                own.insert(QString("ExtResource(\"material_%1\")").arg(materials[qsizetype(draw)]));
            }
        }
        const HeadFrame& head = compiled.heads()[model];
        otherHeads << QString("{\"bone\": %1, \"offset\": %2, \"materials\": [%3]}")
                          .arg(string(head.bone), transform(head.toBone),
                               QStringList(own.begin(), own.end()).join(", "));
    }
    return {{"material_names", entries.join(",\n")},
            {"blend_shapes", shapes.values().join(",\n")},
            {"head_bone", string(compiled.heads().front().bone)},
            {"head_offset", transform(compiled.heads().front().toBone)},
            {"other_heads", otherHeads.join(",\n")}};
}

QString parentOf(const Light& light) {
    return light.followsCamera ? "Camera" : "Rig";
}

QString pathOfKeyLight(const CompiledScene& compiled) {
    const std::vector<Light> lights = compiled.lights({});
    return lights.empty() ? QString() : parentOf(lights.front()) + '/' + plainName(lights.front().name, "light");
}

QString lightNodes(const CompiledScene& compiled, const Camera& camera) {
    const QStringList templates{"sun.tscn", "point.tscn", "spot.tscn"};
    UniqueNames names;
    QString text;
    for (const Light& light : compiled.lights(camera)) {
        const glm::mat4 toParent = light.followsCamera ? glm::inverse(camera.toWorld()) : glm::mat4(1);
        const QString shared = fromTemplate(
            "light.tscn", {{"transform", transform(toParent * aimedTransform(light.position, -light.toLight))},
                           {"color", color(light.color.linear())},
                           {"energy", number(light.intensity)},
                           {"shadows", boolean(light.castsShadow)}});
        text += '\n' + fromTemplate(templates[int(light.kind)],
                                    {{"name", names.take(plainName(light.name, "light"))},
                                     {"parent", parentOf(light)},
                                     {"shared", shared.trimmed()},
                                     {"shadow_distance", number(camera.clipRange(compiled.bounds()).y)},
                                     {"pancake", number(compiled.bounds().radius() * 2)},
                                     {"bias", number(compiled.bounds().radius() * 0.01)},
                                     {"range", number(light.range)},
                                     {"angle", number(glm::degrees(light.halfAngle))},
                                     {"softness", number(light.coneSoftness)}});
    }
    return text;
}

} // namespace

Result<Export> exportGodot(const ExportRequest& request) {
    const auto& [compiled, camera, size, exportName, paint, lookFiles] = request;
    Export made;
    Resources resources(made, compiled);
    const QString background = resources.addMaterial("background", "background", backgroundShader(compiled));
    const QStringList materials =
        addDrawMaterials(compiled, [&](size_t draw) { return addMaterial(compiled, draw, resources); });

    QString links;
    for (const QString& name : std::set(materials.begin(), materials.end())) {
        links += link("Material", "materials/" + name + ".tres", "material_" + name);
    }
    const QString screen = addScreen(request, pathOfKeyLight(compiled), made, links);
    const glm::vec2 clip = request.clipRange();
    QMap<QString, QString> values = scriptValues(compiled, materials);
    values.insert({{"materials", links},
                   {"background", background},
                   {"screen", screen},
                   {"camera_transform", transform(camera.toWorld())},
                   {"projection", camera.isOrthographic() ? "1" : "0"},
                   {"fov", number(camera.fov)},
                   {"ortho_height", number(camera.isOrthographic() ? camera.orthoHeight : 1)},
                   {"near", number(clip.x)},
                   {"far", number(clip.y)},
                   {"lights", lightNodes(compiled, camera)}});
    made.files["main.tscn"] = fromTemplate("main.tscn", values).toUtf8();
    made.files["celsmith_look.gd"] = fromTemplate("celsmith_look.gd").toUtf8();
    made.files["model.glb"] = writeGltf(compiled, materials).toGlb();
    made.files["README.md"] = fromTemplate("README.md").toUtf8();
    made.starterFiles["model.glb.import"] = fromTemplate("model.import").toUtf8();
    made.starterFiles["project.godot"] = fromTemplate("project.godot", {{"width", QString::number(size.width())},
                                                                        {"height", QString::number(size.height())}})
                                             .toUtf8();
    return made;
}

} // namespace celsmith
