#include "core/export/godot/godot.h"

#include "core/base/files.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/template_parts.h"
#include "core/export/godot/resources.h"
#include "core/export/godot/syntax.h"

#include <algorithm>
#include <set>

namespace celsmith {
namespace {

using namespace godot;

QString addMaterial(const CompiledScene& compiled, size_t draw, Resources& resources) {
    const CompiledMaterial& material = compiled.materials[compiled.draws[draw].material];
    const MaterialPlan& plan = material.plan;
    const QString family = familyName(material);
    const QString name = materialName(material);
    const int priority = blendPriority(plan);
    const auto withId = [&](ShaderFile shader) {
        if (!compiled.screen.passes.empty()) {
            shader.bindings.uniforms.push_back({.name = "draw_id", .value = glm::vec4(float(compiled.idOf(draw)))});
        }
        return shader;
    };
    QString next;
    if (compiled.showsThroughHair() && plan.throughOpacity > 0) {
        next =
            resources.addMaterial(name + "_through", family + "_through", throughHairShader(plan, compiled), {}, 101);
    }
    if (compiled.showsThroughHair() && !material.isHair && plan.alphaMode == AlphaMode::Opaque) {
        next = resources.addMaterial(name + "_depth", "fringe_depth", fringeDepthShader(plan, compiled), next, 100);
    }
    if (!plan.hullVertex.isEmpty()) {
        next = resources.addMaterial(name + "_hull", family + "_hull", withId(hullShader(material, compiled)), next,
                                     priority);
    }
    return resources.addMaterial(name, family, withId(surfaceShader(material, compiled)), next, priority);
}

QString link(const QString& type, const QString& path, const QString& id) {
    return QString("[ext_resource type=\"%1\" path=\"%2\" id=\"%3\"]\n").arg(type, path, id);
}

/// Gives the node that runs the chain, and adds to `links` what it refers to.
QString addScreen(const CompiledScene& compiled, const Camera& camera, Export& made, QString& links) {
    if (compiled.screen.passes.empty()) {
        return {};
    }
    ScreenExport screen(compiled, camera);
    screen.sources.insert(
        {{"gather", fromTemplate("gather.gdshaderinc")}, {"finish", fromTemplate("finish.gdshaderinc")}});
    QStringList sources;
    for (const auto& [name, source] : screen.sources.asKeyValueRange()) {
        made.files["screen/" + name + ".gdshaderinc"] = source.toUtf8();
        links += link("ShaderInclude", "screen/" + name + ".gdshaderinc", "pass_" + name);
        sources << QString("\"%1\": ExtResource(\"pass_%1\")").arg(name);
    }
    QStringList values;
    screen.plan["values"] = Json::array();
    for (const Uniform& uniform : screen.values) {
        screen.plan["values"].push_back(uniform.name);
        values << string(uniform.name) + ": " + resourceValue(uniform);
    }
    made.files["screen/plan.json"] = printJson(screen.plan);
    made.files["celsmith_screen.gd"] = fromTemplate("celsmith_screen.gd").toUtf8();
    links += link("JSON", "screen/plan.json", "screen_plan") + link("Script", "celsmith_screen.gd", "screen_script");
    return fromTemplate("screen.tscn", {{"sources", sources.join(",\n")}, {"values", values.join(",\n")}});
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
        if (compiled.pose.shapes[i] != 0) {
            shapes[scene.blendShapes[i].name] =
                string(scene.blendShapes[i].name) + ": " + number(compiled.pose.shapes[i]);
        }
    }

    return {{"material_names", entries.join(",\n")},
            {"blend_shapes", shapes.values().join(",\n")},
            {"head_bone", string(compiled.headBone())},
            {"head_offset", transform(compiled.headOffset())}};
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
                                     {"parent", light.followsCamera ? "Camera" : "Rig"},
                                     {"shared", shared.trimmed()},
                                     {"shadow_distance", number(camera.clipRange(compiled.bounds).y)},
                                     {"pancake", number(compiled.bounds.radius() * 2)},
                                     {"bias", number(compiled.bounds.radius() * 0.01)},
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
    Resources resources(made);
    const QString background = resources.addMaterial("background", "background", backgroundShader(compiled));
    const QStringList materials =
        addDrawMaterials(compiled, [&](size_t draw) { return addMaterial(compiled, draw, resources); });

    QString links;
    for (const QString& name : std::set(materials.begin(), materials.end())) {
        links += link("Material", "materials/" + name + ".tres", "material_" + name);
    }
    const QString screen = addScreen(compiled, camera, made, links);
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
