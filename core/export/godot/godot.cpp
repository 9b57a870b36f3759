#include "core/export/godot/godot.h"

#include "core/base/files.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/godot/lights.h"
#include "core/export/godot/resources.h"
#include "core/export/godot/screen_node.h"
#include "core/export/godot/syntax.h"

#include <algorithm>
#include <set>

namespace celsmith {
namespace {

using namespace godot;

/// Each pass is a material, and the next pass of the one before it. `draw` is one of the geometry's.
QString addMaterial(const VariantScenes& variants, size_t draw, Resources& resources) {
    static const QStringList suffixes{"", "_hull", "_depth", "_through"};
    const CompiledMaterial& shown = variants.shownScene().materialOf(variants.shownDraw(draw));
    const QString name = resources.nameMaterial(materialName(shown));
    std::map<MeshPass::Kind, std::vector<std::optional<MaterialState>>> states;
    std::map<MeshPass::Kind, QString> names{{MeshPass::Kind::Surface, name}};
    for (size_t variant = 0; variant < variants.scenes.size(); ++variant) {
        const std::optional<size_t> own = variants.drawsOf[draw][variant];
        if (!own) {
            continue;
        }
        const CompiledScene& compiled = variants.scenes[variant];
        const CompiledMaterial& material = compiled.materialOf(*own);
        QString next;
        for (const MeshPass& pass : passesOf(material, *compiled.plan) | std::views::reverse) {
            ShaderFile shader = meshShader(material, pass, compiled);
            if (!compiled.screen().passes.empty() && !pass.isBehindHair()) {
                shader.bindings.uniforms.push_back(
                    {.name = "draw_id", .source = {glm::vec4(float(compiled.idOf(*own)))}});
            }
            const QString& suffix = suffixes[int(pass.kind)];
            states[pass.kind].resize(variants.scenes.size());
            states[pass.kind][variant] = {pass.kind == MeshPass::Kind::FringeDepth ? "fringe_depth"
                                                                                   : familyName(material) + suffix,
                                          shader, next, pass.order};
            next = names[pass.kind] =
                names.contains(pass.kind) ? names[pass.kind] : resources.nameMaterial(name + suffix);
        }
    }
    for (const auto& [kind, ofPass] : states) {
        resources.addMaterial(names[kind], ofPass,
                              kind == MeshPass::Kind::Surface ? layersOf(shown.plan.lightGroup, variants) : 0);
    }
    return name;
}

QString addBackground(const VariantScenes& variants, Resources& resources) {
    std::vector<std::optional<MaterialState>> states;
    for (const CompiledScene& compiled : variants.scenes) {
        states.emplace_back(MaterialState{"background", backgroundShader(compiled)});
    }
    QString name = resources.nameMaterial("background");
    resources.addMaterial(name, states);
    return name;
}

QString linkToMaterial(Links& links, const QString& name) {
    return links.to("Material", "materials/" + name + ".tres");
}

/// What celsmith_look.gd is given.
QMap<QString, QString> scriptValues(const CompiledScene& compiled, const QStringList& materials, Links& links) {
    const Scene& scene = *compiled.scene;
    QStringList entries;
    for (const auto& [name, material] : replacementsByName(compiled, materials).asKeyValueRange()) {
        entries << string(name) + ": " + linkToMaterial(links, material);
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
                own.insert(linkToMaterial(links, materials[qsizetype(draw)]));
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

Export exportVariants(const ExportRequest& request, const VariantScenes& variants) {
    const CompiledScene& compiled = variants.geometry;
    const Camera& camera = request.camera;
    Export made;
    Resources resources(made, variants);
    Links links;
    const QString background = addBackground(variants, resources);
    const QStringList materials =
        addDrawMaterials(variants, [&](size_t draw) { return addMaterial(variants, draw, resources); });
    const glm::vec2 clip = request.clipRange();
    QMap<QString, QString> values = scriptValues(compiled, materials, links);
    values.insert({{"model", links.to("PackedScene", "model.glb")},
                   {"script", links.to("Script", "celsmith_look.gd")},
                   {"background", linkToMaterial(links, background)},
                   {"screen", addScreen(variants, camera, made, links)},
                   {"variant_names",
                    variants.names.size() > 1
                        ? (variants.names | std::views::transform(string) | std::ranges::to<QStringList>()).join(", ")
                        : QString()},
                   {"camera_transform", transform(camera.toWorld())},
                   {"projection", camera.isOrthographic() ? "1" : "0"},
                   {"fov", number(camera.fov)},
                   {"ortho_height", number(camera.isOrthographic() ? camera.orthoHeight : 1)},
                   {"near", number(clip.x)},
                   {"far", number(clip.y)},
                   {"lights", lightNodes(variants, camera)}});
    values["links"] = links.lines();
    made.files["main.tscn"] = fromTemplate("main.tscn", values).toUtf8();
    made.files["celsmith_look.gd"] = fromTemplate("celsmith_look.gd").toUtf8();
    made.files["celsmith_variants.gd"] = fromTemplate("celsmith_variants.gd").toUtf8();
    made.files["model.glb"] = writeGltf(compiled, materials).toGlb();
    made.files["README.md"] = fromTemplate("README.md").toUtf8();
    made.starterFiles["model.glb.import"] = fromTemplate("model.import").toUtf8();
    made.starterFiles["project.godot"] =
        fromTemplate("project.godot", {{"width", QString::number(request.size.width())},
                                       {"height", QString::number(request.size.height())}})
            .toUtf8();
    return made;
}

} // namespace

Result<Export> exportGodot(const ExportRequest& request) {
    return compileVariants(request.compiled).transform([&](const VariantScenes& variants) {
        return exportVariants(request, variants);
    });
}

} // namespace celsmith
