#include "core/export/godot/godot.h"

#include "core/export/common/material_names.h"
#include "core/export/common/model_alone.h"
#include "core/export/godot/lights.h"
#include "core/export/godot/screen_node.h"

#include <QFileInfo>

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

using namespace godot;

QString modelScenePath(const QString& name) {
    return "models/" + name + ".tscn";
}

class GodotWriter {
public:
    GodotWriter(const ExportRequest& request, const VariantScenes& variants)
        : m_request(request), m_variants(variants), m_shot(variants.geometry), m_names(modelFileNames(*m_shot.scene)),
          m_resources(m_made, variants, request.isLossless) {}

    Export write() {
        Export::Sharing sharing{.projectFile = "project.godot"};
        QList<size_t> shown;
        for (size_t model = 0; model < size_t(m_names.size()); ++model) {
            if (const ModelAlone alone = modelAlone(m_shot, model); !alone.drawsInShot.empty()) {
                addModel(m_names[qsizetype(model)], alone);
                sharing.ownFiles << modelScenePath(m_names[qsizetype(model)]);
                shown << model;
            }
        }
        for (const QString file :
             {"README.md", "runtime/variants.gd", "runtime/model.gd", "runtime/world.gd", ".live/watcher.gd"}) {
            m_made.files[file] = fromTemplate(file).toUtf8();
        }
        m_made.files["runtime/renderer.gdshaderinc"] = rendererInclude().toUtf8();
        sharing.setsOfTheFolder << filesAddedBy("screen.tscn",
                                                [&] { addScreen(m_variants, m_request.camera, m_resources, m_made); });
        sharing.demonstration = filesAddedBy("main.tscn", [&] { addMainScene(shown); }) << "reference.png";
        sharing.setsOfTheFolder << sharing.demonstration;
        m_made.sharing = sharing;
        return m_made;
    }

private:
    /// `first` comes first, if it was added.
    QStringList filesAddedBy(const QString& first, const std::function<void()>& add) {
        const QStringList before = m_made.files.keys();
        add();
        QStringList added = m_made.files.keys();
        added.removeIf([&](const QString& path) { return before.contains(path); });
        std::ranges::stable_partition(added, [&](const QString& path) { return path == first; });
        return added;
    }

    /// Copies of a model in one pose share a file.
    QString addGlb(const QString& name, const CompiledScene& model, const QStringList& placeholders) {
        const QString own = "models/" + name + ".glb";
        const QByteArray glb = glbAt(own, model, placeholders, m_request, m_made, RestVertices::Written);
        QString path = m_made.files.key(glb, own);
        m_made.files[path] = glb;
        m_made.starterFiles[path + ".import"] =
            fromTemplate("model.import", {{"lods", boolean(!m_request.isLossless)}}).toUtf8();
        if (m_request.isLossless) {
            m_made.wantedSettings[path + ".import"] = "meshes/generate_lods=false";
        }
        return QFileInfo(path).fileName();
    }

    void addModel(const QString& name, const ModelAlone& alone) {
        const CompiledScene& own = alone.compiled;
        QStringList placeholders;
        for (const size_t draw : alone.drawsInShot) {
            placeholders << QFileInfo(m_resources.addDrawMaterial(name, m_variants.drawsOf[draw])).completeBaseName();
        }
        Links links;
        QStringList materials;
        for (const auto& [replaced, material] : replacementsByName(own, placeholders).asKeyValueRange()) {
            materials << string(replaced) + ": " +
                             links.to("Material", "../materials/" + name + '/' + material + ".tres");
        }
        QMap<QString, QString> shapes;
        for (const auto& [shape, weight] : std::views::zip(own.scene->blendShapes, own.pose().shapes)) {
            if (weight != 0) {
                shapes[shape.name] = string(shape.name) + ": " + number(weight);
            }
        }
        QMap<QString, QString> values{{"name", string(name)},
                                      {"model", links.to("PackedScene", addGlb(name, own, placeholders))},
                                      {"script", links.to("Script", "../runtime/model.gd")},
                                      {"variant_names", variantList(m_variants)},
                                      {"materials", materials.join(",\n")},
                                      {"blend_shapes", shapes.values().join(",\n")},
                                      {"head_bone", string(own.heads().front().bone)},
                                      {"head_offset", transform(own.heads().front().toBone)}};
        values["links"] = links.lines();
        m_made.files[modelScenePath(name)] = fromTemplate("model.tscn", values).toUtf8();
    }

    QString modelNodes(const QList<size_t>& models, Links& links) const {
        QString text;
        for (const size_t model : models) {
            const QString& name = m_names[qsizetype(model)];
            text += fromTemplate("placed_model.tscn",
                                 {{"name", string(model == 0 ? "Model" : "Model " + name)},
                                  {"scene", links.to("PackedScene", modelScenePath(name))},
                                  {"transform", transform(placementOf(setupOf(m_shot.look, *m_shot.scene, model)))}});
        }
        return text;
    }

    QString groundLines(const VariantDraw& ground) const {
        std::vector<Properties> ofVariants;
        for (const auto& [draw, compiled] : std::views::zip(ground, m_variants.scenes)) {
            Properties& properties = ofVariants.emplace_back(Properties{{"visible", boolean(draw.has_value())}});
            if (draw) {
                const Instance& disc = compiled.draws()[*draw].instance;
                properties.insert({{"position", QString("Vector3(%1)").arg(numbers(disc.transform[3]))},
                                   {"scale", QString("Vector3(%1)").arg(numbers(glm::vec3(float(disc.scale()))))}});
            }
        }
        return propertyLines(ofVariants, m_variants);
    }

    void addMainScene(const QList<size_t>& models) {
        const Camera& camera = m_request.camera;
        const glm::vec2 clip = m_request.clipRange();
        const QString keyLight = pathOfKeyLight(m_variants.shownScene());
        Links links;
        QMap<QString, QString> values{
            {"script", links.to("Script", "runtime/stage.gd")},
            {"variant_names", variantList(m_variants)},
            {"background", links.to("Material", m_resources.addBackground(stageName))},
            {"ambient", ambientLines(m_variants)},
            {"models", modelNodes(models, links)},
            {"screen", m_made.files.contains("screen.tscn") ? links.to("PackedScene", "screen.tscn") : QString()},
            {"key_light", keyLight.isEmpty() ? keyLight : "../" + keyLight},
            {"subject", transform(glm::translate(glm::mat4(1), m_shot.subject().centre()))},
            {"focus", transform(glm::translate(glm::mat4(1), glm::vec3(camera.target)))},
            {"camera_transform", transform(camera.toWorld())},
            {"projection", camera.isOrthographic() ? "1" : "0"},
            {"fov", number(camera.fov)},
            {"ortho_height", number(camera.isOrthographic() ? camera.orthoHeight : 1)},
            {"near", number(clip.x)},
            {"far", number(clip.y)},
            {"lights", lightNodes(m_variants, camera)}};
        if (const std::optional<VariantDraw> ground = m_variants.ground()) {
            values.insert({{"ground", links.to("Material", m_resources.addDrawMaterial(stageName, *ground))},
                           {"ground_lines", groundLines(*ground)}});
        }
        values["links"] = links.lines();
        m_made.files["main.tscn"] = fromTemplate("main.tscn", values).toUtf8();
        m_made.files["runtime/stage.gd"] = fromTemplate("runtime/stage.gd").toUtf8();
        m_made.starterFiles["project.godot"] =
            fromTemplate("project.godot", {{"width", QString::number(m_request.size.width())},
                                           {"height", QString::number(m_request.size.height())}})
                .toUtf8();
    }

    const ExportRequest& m_request;
    const VariantScenes& m_variants;
    const CompiledScene& m_shot;
    QStringList m_names;
    Export m_made;
    Resources m_resources;
};

} // namespace

Result<Export> exportGodot(const ExportRequest& request) {
    return compileVariants(request).transform(
        [&](const VariantScenes& variants) { return GodotWriter(request, variants).write(); });
}

std::vector<ExportNote> godotNotes(const CompiledScene& compiled) {
    return withLosses(notesFor(Host::named("godot"), compiled),
                      SurfaceCodes(compiled, planScreenInGame(compiled.look)).losses());
}

} // namespace celsmith
