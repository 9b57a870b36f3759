#include "core/import/gltf_file.h"
#include "core/look/presets/library.h"
#include "core/look/variants/variants.h"
#include "tests/support/browser.h"
#include "tests/support/engine_cases.h"
#include "tests/support/hlsl.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

#include <QTemporaryDir>
#include <QUrl>

using namespace celsmith;

namespace {

constexpr auto target = "custom";
constexpr auto awkwardName = "*/ {{main}} %1 \"\\\n#error 髪";

std::vector<Pictures> renderInOwnEngine(const std::vector<Export>& exports) {
    const QTemporaryDir folders;
    Json job{{"width", engineSize.width()}, {"height", engineSize.height()}};
    for (size_t i = 0; i < exports.size(); ++i) {
        const QString folder = folders.filePath(QString::number(i));
        must(writeExport(exports[i], folder));
        job["folders"].push_back(QUrl::fromLocalFile(folder).toString());
    }
    const QList<QImage> images = renderInBrowser("own_engine.js", job);
    std::vector<Pictures> pictures;
    for (qsizetype i = 0; i < images.size(); i += 2) {
        pictures.push_back({images[i], images[i + 1]});
    }
    return pictures;
}

Json lookOf(const Export& made) {
    return must(parseJson(made.files["look.json"]));
}

/// Turned and in the middle of a clip, with no cast shadows.
Shot posed(const QString& model, const QString& look) {
    Shot shot = framedShot(model, look, engineSize).set("key.shadows=false import.heading=50");
    shot.look.clip = shot.scene->clip("Cheer") ? "Cheer" : "celsmith_wave";
    shot.look.time = 0.6;
    shot.look.blendShapes = {{"A", 1}};
    return shot.assemble();
}

/// The light falls across it, so that its shadow depends on the head's transform.
Shot posedFace(const QString& model) {
    Shot shot = posed(model, "anime").set("key.azimuth=115");
    ImageCache images;
    const glm::mat4 head = must(compileLook(shot.look, shot.scene, images)).heads().front().toWorld;
    shot.camera = {glm::vec3(head * glm::vec4(0, 0, 7, 1)), glm::vec3(head[3])};
    return shot;
}

/// Its bone has turned it half way to the light, and a blend shape has moved it.
Shot turnedBall() {
    Shot shot = gameCase().expected;
    shot.look.blendShapes = {{"slide", 0.2}};
    return shot;
}

/// One of the two is mirrored.
Shot lampsFogAndOcclusionWithAwkwardNames() {
    Shot shot(sceneOf({{sphereMesh(), placed({}, {-1, 1, 1}), white, awkwardName},
                       {cubeMesh(), placed({0, -2, 0}), white, awkwardName}}),
              "post-bands");
    shot.options.size = engineSize;
    shot.camera = {{4, 3, 9}, {0, -1, 0}};
    shot.addLight("spot", "lamp").chain("fog").chain("occlusion").chain("ink");
    return shot.set("key.shadows=false lamp.shadows=false lamp.color=#f80 lamp.azimuth=-40 lamp.fixed_to=camera");
}

/// Its night has another colour, no hull, and a screen chain.
Shot dayAndNight(const QString& shown) {
    Shot shot = posed({}, "basic");
    must(addVariant(shot.look, "night"));
    shot.set("key.color=#6080ff bands.shade=#c06080 hull.bypass=true").chain("ink");
    must(showVariant(shot.look, shown));
    return shot;
}

/// Exports that shot, and then edits its look.json.
auto edited(const std::function<Shot()>& shot, const std::function<void(Json&)>& edit) {
    return [=](const Shot&, const QString&) {
        Export made = exportOf(shot(), target);
        Json look = lookOf(made);
        edit(look);
        made.files["look.json"] = printJson(look);
        return made;
    };
}

Shot inkedCube() {
    Shot shot = Shot(Piece{cubeMesh()}).withoutLines().wire("model.color", "surface.color").chain("ink");
    shot.camera = {{4, 3, 6}};
    shot.options.size = engineSize;
    return shot.set("key.shadows=false");
}

/// The cube gets a white material of the game's own, which has only buffers.glsl and the app's id from us.
Export withAGamesMaterial(const Shot& shot, const QString&) {
    Export made = exportOf(shot, target);
    const Json variant = lookOf(made)["variants"][0];
    const QMap<QString, QString> texels{
        {"scene", "encodeScene(vec3(1.0), 1.0)"},
        {"base", "encodeBase(vec3(1.0), 1.0)"},
        {"light", "encodeLight(vec3(1.0), vec3(1.0), 1.0, id, 1.0)"},
        {"geometry", "encodeGeometry(vec3(0.0, 0.0, -1.0 / gl_FragCoord.w), id, normalize(v_normal))"}};
    const Json& buffers = variant["screen"]["buffers"];
    QString source = QString("#version 300 es\nprecision highp float;\n%1in vec3 v_normal;\nout vec4 written[%2];\n"
                             "void main() {\nfloat id = %3.0;\n")
                         .arg(made.files["glsl/buffers.glsl"])
                         .arg(buffers.size())
                         .arg(variant["screen"]["appId"].get<int>());
    for (size_t slot = 0; slot < buffers.size(); ++slot) {
        source += QString("written[%1] = %2;\n").arg(slot).arg(texels[buffers[slot]["name"].get<QString>()]);
    }
    const auto shader = variant["materials"].front()["passes"][0]["shaders"]["pixel"].get<QString>();
    made.files["glsl/" + shader + ".glsl"] = (source + '}').toUtf8();
    return made;
}

void alterThresholds(Json& look) {
    for (Json& material : look["variants"][0]["materials"]) {
        material["values"].at("toon_bands_threshold") = 0.6;
    }
}

std::vector<EngineCase> ownEngineCases() {
    const auto basic = std::bind_front(posed, QString(), "basic");
    std::vector<EngineCase> cases{
        {"the sample, posed", std::bind_front(posed, QString(), "anime")},
        {"a face follows its bone", turnedBall},
        {"the mage, posed", std::bind_front(posed, realModel(mage), "manga"), realModel(mage)},
        {"lamps, fog and occlusion, with awkward names", lampsFogAndOcclusionWithAwkwardNames},
        {.name = "the chain restyles a game's own material", .shot = inkedCube, .exported = withAGamesMaterial},
        {.name = "another variant than the one shown",
         .shot = std::bind_front(dayAndNight, "night"),
         .exported = edited(std::bind_front(dayAndNight, "base"), [](Json& look) { look["shownVariant"] = 1; })},
        {.name = "an altered value is caught",
         .shot = basic,
         .exported = edited(basic, alterThresholds),
         .caughtBy = &Parity::color},
        {.name = "a head on the wrong node is caught",
         .shot = turnedBall,
         .exported = edited(turnedBall, [](Json& look) { look["heads"][0]["node"] = 0; }),
         .caughtBy = &Parity::color}};
    if (isFullRun()) {
        cases.push_back({"shapell's face, posed", std::bind_front(posedFace, realModel(shapell)), realModel(shapell)});
    }
    // The page has one plain shadow map. Rows that change an export do so in another engine's files.
    const QRegularExpression leftOut("^a street|^soft shadows$");
    const QRegularExpression quick("^(sample/neon-night|other nodes|open sheets|lights by group.*|a cutout hides.*|"
                                   "shadows are cut.*|the world's shadow.*)$");
    std::ranges::copy_if(commonEngineCases(), std::back_inserter(cases), [&](const EngineCase& it) {
        return isFullRun() ? (!it.exported || it.caughtBy == &Parity::shadows) && !it.name.contains(leftOut)
                           : it.name.contains(quick);
    });
    return cases;
}

/// Gives how many shaders there were.
Result<int> compileAllHlsl(const Export& made, QSet<QByteArray>& known) {
    int count = 0;
    for (const auto& [path, source] : made.files.asKeyValueRange()) {
        if (!path.startsWith("hlsl/") || known.contains(source)) {
            continue;
        }
        known << source;
        const auto compiled =
            path == "hlsl/buffers.hlsl"
                ? compileHlsl(source + "float4 main() : SV_Target { return encodeScene(1, 1); }", "frag")
                : compileHlsl(source, path.section('.', -2, -2));
        if (!compiled) {
            return failure(path + ": " + compiled.error().message);
        }
        ++count;
    }
    return count;
}

} // namespace

class CustomEngineTest : public QObject {
    Q_OBJECT

private slots:
    void samePicture_data() { m_run.addRows(); }
    void samePicture() {
        NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs.");
        m_run.checkCurrentRow();
    }

    void hlslCompiles() {
        NEEDS(hasGlslang(), "glslang.");
        QSet<QByteArray> known;
        int count = 0;
        for (const EngineCase& it : ownEngineCases()) {
            if (it.model.isEmpty() && !it.exported) {
                count += must(compileAllHlsl(exportOf(it.shot(), target), known));
            }
        }
        qInfo("%d shaders", count);
        QCOMPARE_GE(count, 30);

        Export made = exportOf(Shot(Piece{cubeMesh()}), target);
        QByteArray& source = made.files["hlsl/toon.frag.hlsl"];
        source = "#define ENGINE_SHADOWS\n" + source +
                 "float engineShadow(int light, float3 position, float3 normal) { return saturate(position.y); }";
        must(compileAllHlsl(made, known));
        source.replace("lerp(", "mix(");
        VERIFY_CONTAINS(errorOf(compileAllHlsl(made, known)), "mix");
    }

    void everyPrimitiveHasItsMaterialWithRolesResolved() {
        const Export made = exportOf(posed({}, "anime"), target);
        const Json look = lookOf(made);
        const Json gltf = GltfFile(writeScratch("model.glb", made.files["model.glb"])).json;
        std::multiset<std::pair<size_t, size_t>> inModel;
        for (size_t node = 0; node < gltf["nodes"].size(); ++node) {
            const Json& mesh = member(gltf["nodes"][node], "mesh");
            for (size_t i = 0; !mesh.is_null() && i < gltf["meshes"][mesh.get<size_t>()]["primitives"].size(); ++i) {
                inModel.emplace(node, i);
            }
        }
        const Json& variant = look["variants"][0];
        std::multiset<std::pair<size_t, size_t>> listed;
        QSet<QString> lookMaterials;
        for (size_t i = 0; i < look["draws"].size(); ++i) {
            listed.emplace(look["draws"][i]["node"], look["draws"][i]["primitive"]);
            const auto name = variant["draws"][i]["material"].get<std::string>();
            lookMaterials << variant["materials"].at(name)["lookMaterial"].get<QString>();
        }
        QVERIFY(listed == inModel);
        QVERIFY(lookMaterials.contains({"face", "hair", "eyes"}));
        QVERIFY(gltf["nodes"][look["heads"][0]["node"].get<size_t>()]["name"] == look["heads"][0]["bone"]);
    }

    void valuesAreLinearAndDescribed() {
        Shot shot = Shot(Piece{cubeMesh()}).add("mix").wire("bands.color", "mix.a").wire("mix.color", "surface.color");
        const Json look = lookOf(exportOf(shot.set("bands.shade=#808080 mix.mode=multiply"), target));
        const Json& values = look["variants"][0]["materials"].front()["values"];
        COMPARE_NEAR(values.at("toon_bands_shade")[0].get<double>(), 0.21586, 1e-5);
        const Json& modes = look["parameters"].at("mix_mode")["choices"];
        QCOMPARE(modes[values.at("mix_mode").get<size_t>()].get<QString>(), "multiply");
        const Json& threshold = look["parameters"].at("toon_bands_threshold");
        QVERIFY(threshold["type"] == "float" && threshold.contains("help") && threshold["range"] == Json({0, 1}));
    }

    void everyValueOfEveryLookIsWithinItsRange() {
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind != LookKind::Look) {
                continue;
            }
            const Json look = lookOf(exportOf(Shot(Piece{cubeMesh()}, preset.name), target));
            Json values = look["variants"][0]["screen"]["values"];
            for (const Json& material : look["variants"][0]["materials"]) {
                values.update(material["values"]);
            }
            for (const auto& [name, value] : values.items()) {
                const Json& range = member(look["parameters"].at(name), "range");
                QVERIFY2(range.is_null() || (range[0] <= value && value <= range[1]), name.c_str());
            }
        }
    }

    void theContractListsEveryVariableOnce() {
        const Json listed = must(parseJson(exportOf(Shot(Piece{cubeMesh()}), target).files["contract.json"]));
        const Json stated = builtInJson("shaders/contract.json");
        for (const auto& [name, variable] : stated["variables"].items()) {
            const bool isInput = listed["uniforms"].contains(name);
            QVERIFY2(isInput != listed["derived"].contains(name), name.c_str());
            QVERIFY2(listed[isInput ? "uniforms" : "derived"][name]["help"] == variable["help"], name.c_str());
        }
        const QString readme = bytesOf(CELSMITH_SOURCE "/resources/export/custom/README.md");
        for (const auto& input : listed["uniforms"].items()) {
            QVERIFY2(readme.contains('`' + QString::fromStdString(input.key()) + '`'), input.key().c_str());
        }
    }

    void namesStayText() {
        const Export made = exportOf(lampsFogAndOcclusionWithAwkwardNames(), target);
        QCOMPARE(lookOf(made)["variants"][0]["materials"].front()["modelMaterial"].get<QString>(), awkwardName);
        for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
            QVERIFY2(path.contains(QRegularExpression(R"(^(\w+/)?\w[\w.]*$)")), qPrintable(path));
            QVERIFY2(!path.contains("lsl/") || !bytes.contains("#error"), qPrintable(path));
        }
    }

private:
    EngineRun m_run{target, renderInOwnEngine, ownEngineCases()};
};

CELSMITH_TEST(CustomEngineTest)
#include "custom_engine_test.moc"
