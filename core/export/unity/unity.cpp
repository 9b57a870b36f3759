#include "core/export/unity/unity.h"

#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/common/model_alone.h"
#include "core/export/common/screen_export.h"
#include "core/export/unity/shaders.h"
#include "core/export/unity/stage.h"

#include <QDir>
#include <QFileInfo>

namespace celsmith {
namespace {

using namespace unity;

/// The importer adds it to the Z of the hull's UV sets, which is otherwise -1 or more.
constexpr auto hullMark = "8";

class UnityWriter {
public:
    UnityWriter(const ExportRequest& request, const VariantScenes& variants)
        : m_request(request), m_variants(variants), m_shot(variants.geometry), m_names(modelFileNames(*m_shot.scene)),
          m_idOwner(qChecksum(m_names.first().toUtf8())), m_package(request.name, request.isLossless) {}

    Export write() {
        addSharedFiles();
        Export::Sharing sharing{.projectFile = "ProjectSettings/ProjectVersion.txt"};
        Json placed = Json::array();
        for (size_t model = 0; model < size_t(m_names.size()); ++model) {
            if (const ModelAlone alone = modelAlone(m_shot, model); !alone.drawsInShot.empty()) {
                sharing.ownFiles << addModel(m_names[qsizetype(model)], alone);
                placed.push_back(describePlacement(placementOf(setupOf(m_shot.look, *m_shot.scene, model))));
                placed.back()["path"] = sharing.ownFiles.last();
            }
        }
        const QStringList ofModels = m_package.paths();
        // One set, since the rig's ground is drawn for that chain.
        QStringList stage{addScreen(), addRig(), addCamera(placed), "reference.png"};
        std::ranges::copy_if(m_package.paths(), std::back_inserter(stage),
                             [&](const QString& path) { return !ofModels.contains(path) && !stage.contains(path); });
        sharing.setsOfTheFolder << stage;
        Export made = m_package.finish();
        made.sharing = sharing;
        return made;
    }

private:
    void addSharedFiles() {
        const QDir templates(":/resources/export/unity");
        QMap<QString, QString> values = includeValues();
        values.insert(
            {{"hull_mark", hullMark},
             {"frame_constants", listFrameConstants(Host::named("unity"), "            Set(\"frame_%1\", %2);\n")}});
        QStringList paths{"package.json", "README.md"};
        for (const QString folder : {"Editor", "Runtime", "Shaders"}) {
            for (const QString& file : QDir(templates.filePath(folder)).entryList(QDir::Files)) {
                paths << folder + '/' + file;
            }
        }
        for (const QString& path : paths) {
            m_package.add(path, m_package.fromTemplate(path, values).toUtf8());
        }
    }

    /// What the importer needs beside any meshes.
    Json withHeading(const char* kind, Json settings) const {
        settings["variants"] = {{"names", std::vector(m_variants.names.begin(), m_variants.names.end())},
                                {"shown", m_variants.shown}};
        return {{kind, std::move(settings)}};
    }

    QString addAsset(const QString& name, const QByteArray& bytes) {
        QString path = name + '.' + m_package.suffix();
        m_package.add(path, bytes);
        return path;
    }

    QStringList ofEachVariant(const std::function<QString(size_t variant)>& make) const {
        QStringList paths(m_variants.names.size());
        for (const size_t variant : m_variants.inOrder()) {
            paths[qsizetype(variant)] = make(variant);
        }
        return paths;
    }

    /// Empty for a variant that lacks the draw.
    QStringList addDrawMaterials(const QString& owner, const VariantDraw& draw) {
        return ofEachVariant([&](size_t variant) {
            const std::optional<size_t> own = draw[variant];
            if (!own) {
                return QString();
            }
            const CompiledScene& compiled = m_variants.scenes[variant];
            const CompiledMaterial& material = compiled.materialOf(*own);
            return m_package.addMaterial(owner, ownMaterialName(material), familyName(material),
                                         surfaceShader(m_package, compiled, *own, m_idOwner), compiled);
        });
    }

    static Json listOf(const QStringList& paths) { return std::vector(paths.begin(), paths.end()); }

    QString addModel(const QString& name, const ModelAlone& alone) {
        UniqueNames unique;
        QMap<QStringList, QString> placeholderOf;
        QStringList placeholders;
        for (const size_t draw : alone.drawsInShot) {
            const QStringList materials = addDrawMaterials(name, m_variants.drawsOf[draw]);
            QString& placeholder = placeholderOf[materials];
            if (placeholder.isEmpty()) {
                placeholder = unique.take(QFileInfo(materials[qsizetype(m_variants.shown)]).completeBaseName());
            }
            placeholders << placeholder;
        }
        Json outfits = Json::array();
        for (const auto& [replaced, placeholder] : replacementsByName(alone.compiled, placeholders).asKeyValueRange()) {
            outfits.push_back({{"name", replaced}, {"ofVariants", listOf(placeholderOf.key(placeholder))}});
        }
        GltfFile file = writeGltf(alone.compiled, placeholders);
        file.json["extras"] =
            withHeading("model", {{"outfits", outfits}, {"head", describeHead(alone.compiled.heads().front())}});
        return addAsset("Models/" + name, file.toGlb());
    }

    QString addScreen() {
        Json chains = Json::array();
        std::vector<ScreenPlan> plans;
        for (const CompiledScene& compiled : m_variants.scenes) {
            chains.push_back(
                describeChain(compiled, plans.emplace_back(planScreenInGame(compiled.look)), m_request.camera));
        }
        const QStringList materials = ofEachVariant([&](size_t variant) {
            const CompiledScene& compiled = m_variants.scenes[variant];
            return plans[variant].passes.empty()
                       ? QString()
                       : m_package.addMaterial({}, "screen", "screen",
                                               screenShader(m_package, compiled, plans[variant]), compiled);
        });
        const Json settings{{"chains", chains},
                            {"materials", listOf(materials)},
                            {"idOwner", m_idOwner},
                            {"gameBase", "Shaders/GameBase.shader"}};
        return addAsset("Resources/" + m_package.name(), printJson(Json{{"extras", withHeading("screen", settings)}}));
    }

    QString addRig() {
        Json settings = describeRig(m_variants, m_request.camera);
        settings["outfits"] = Json::array();
        const auto posed = std::make_shared<PosedScene>();
        CompiledScene alone{.scene = std::make_shared<Scene>(), .plan = m_shot.plan, .posed = posed};
        QStringList placeholders;
        if (const std::optional<VariantDraw> ground = m_variants.ground()) {
            const auto [first, draw] = m_variants.firstWith(*ground);
            alone.plan = first.plan;
            posed->draws.push_back(first.draws()[draw]);
            placeholders << "ground";
            settings["outfits"].push_back({{"name", "ground"}, {"ofVariants", listOf(addDrawMaterials({}, *ground))}});
        }
        GltfFile file = writeGltf(alone, placeholders);
        file.json["extras"] = withHeading("rig", settings);
        return addAsset("Stage/Rig", file.toGlb());
    }

    QString addCamera(const Json& placedModels) {
        Json settings = describeCamera(m_request);
        settings["models"] = placedModels;
        settings["skies"] = listOf(ofEachVariant([&](size_t variant) {
            const CompiledScene& compiled = m_variants.scenes[variant];
            return m_package.addMaterial({}, "background", "background", backgroundShader(compiled), compiled);
        }));
        return addAsset("Stage/Camera", printJson(Json{{"extras", withHeading("camera", settings)}}));
    }

    const ExportRequest& m_request;
    const VariantScenes& m_variants;
    const CompiledScene& m_shot;
    QStringList m_names;
    int m_idOwner;
    Package m_package;
};

} // namespace

Result<Export> exportUnity(const ExportRequest& request) {
    return compileVariants(request).transform(
        [&](const VariantScenes& variants) { return UnityWriter(request, variants).write(); });
}

} // namespace celsmith
