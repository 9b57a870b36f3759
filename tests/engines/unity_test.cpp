#include "core/export/targets.h"
#include "core/look/presets/library.h"
#include "core/look/variants/variants.h"
#include "core/shot/model_setup.h"
#include "render/output/match.h"
#include "tests/support/hlsl.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"
#include "tests/support/unity_scripts.h"
#include "tests/support/unity_shaders.h"

#include <QRegularExpression>

using namespace celsmith;

#define NEEDS_DOTNET NEEDS(hasDotnet(), "the .NET SDK.")

namespace {

Export unityExport(const Shot& shot) {
    return exportOf(shot, "unity");
}

Shot shotNamed(const QString& look) {
    return look.isEmpty() ? otherNodesShot() : framedShot({}, look, {64, 64});
}

QString pathOf(const Export& made, const QString& start) {
    return made.files.keys().filter(QRegularExpression('^' + start)).value(0);
}

/// What the test game found, with nothing in its log.
Json played(const Export& made, const QStringList& call) {
    const Json result = runInUnityStandIn(made, call);
    if (!result["log"].empty()) {
        qFatal("%s", result["log"].dump().c_str());
    }
    return result["found"];
}

QString logOf(const Export& made, const QStringList& call, const QMap<QString, QByteArray>& beside = {}) {
    return runInUnityStandIn(made, call, beside)["log"].get<QStringList>().join('\n');
}

glm::vec3 vectorOf(const Json& json) {
    return {json.at("x").get<float>(), json.at("y").get<float>(), json.at("z").get<float>()};
}

float numberOf(const Json& vector, const char* part = "x") {
    return vector.at(part).get<float>();
}

/// How far the box round an imported model is from that round ours.
float missOf(const Json& model, const Bounds& ours) {
    return glm::distance(vectorOf(model["low"]), glm::vec3(-ours.high.x, ours.low.y, ours.low.z)) +
           glm::distance(vectorOf(model["high"]), glm::vec3(-ours.low.x, ours.high.y, ours.high.z));
}

CompiledScene compiledOf(const Shot& shot) {
    ImageCache images;
    return must(compileLook(shot.look, shot.scene, images));
}

/// A grey square as the stand-in reads a PNG. Its first rows have the greys of `rows`.
QByteArray greyPicture(const QList<int>& rows) {
    const std::array size{10, 10};
    QByteArray bytes(reinterpret_cast<const char*>(size.data()), sizeof(size));
    for (int y = 0; y < size[1]; ++y) {
        bytes += QByteArray(qsizetype(4) * size[0], char(rows.value(y, 50)));
    }
    return bytes;
}

} // namespace

class UnityTest : public QObject {
    Q_OBJECT

private slots:
    void hlslCompiles_data() {
        QTest::addColumn<QString>("look");
        QTest::newRow("other nodes") << QString();
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                QTest::newRow(qPrintable(preset.name)) << preset.name;
            }
        }
    }
    void hlslCompiles() {
        NEEDS(hasGlslang(), "glslang.");
        QFETCH(QString, look);
        QCOMPARE_GE(must(compileUnityShaders(unityExport(shotNamed(look)))), 18);
    }

    void aBlendedHullAndAWorldShadowCompile() {
        NEEDS(hasGlslang(), "glslang.");
        const Export made = unityExport(Shot(Piece{cubeMesh()})
                                            .addLight("point", "tint")
                                            .set("tint.only_tints=true surface.self_shadows=false "
                                                 "surface.alpha_mode=blend surface.depth_write=true"));
        const QString shader = made.files[pathOf(made, "Shaders/toon")];
        VERIFY_CONTAINS(shader, QRegularExpression(R"(Cull Front\s+ZWrite On\s+Blend One OneMinusSrcAlpha)"));
        VERIFY_CONTAINS(shader.section("shadeHull", 1), "coverage = surface_alpha");
        VERIFY_CONTAINS(shader, "head_bone_centre, model_extent)");
        must(compileUnityShaders(made));
    }

    void theSkyLiesFarBehindWater() {
        NEEDS(hasGlslang(), "glslang.");
        const Export made = unityExport(
            Shot(Piece{cubeMesh()}).add("water").wire("water.color", "surface.color").set("surface.alpha_mode=blend"));
        VERIFY_CONTAINS(made.files[pathOf(made, "Shaders/toon")], "drawn_behind > 0.0 ? drawn_behind : 1e6");
        must(compileUnityShaders(made));
    }

    void brokenHlslIsCaught() {
        NEEDS(hasGlslang(), "glslang.");
        for (const char* file : {"Shaders/Functions", "Shaders/toon"}) {
            Export made = unityExport(shotNamed("basic"));
            made.files[pathOf(made, file)].replace("float3 ", "vec3 ");
            VERIFY_CONTAINS(errorOf(compileUnityShaders(made)), "ERROR");
        }
    }

    void referencesLeadToFilesAndStayTheSame() {
        Shot shot = shotNamed("pop-comic");
        const Export made = unityExport(shot);
        const QRegularExpression guid("guid: (\\w+)");
        QSet<QString> known;
        for (const QString& path : made.files.keys()) {
            QVERIFY2(made.starterFiles.contains(path + ".meta"), qPrintable(path));
            QVERIFY2(!path.contains('/') || made.starterFiles.contains(path.section('/', 0, -2) + ".meta"),
                     qPrintable(path));
            QVERIFY2(!path.endsWith(".glb"), "Other importers claim that suffix.");
            known << guid.match(made.starterFiles[path + ".meta"]).captured(1);
        }
        QCOMPARE(known.size(), made.files.size());
        int references = 0;
        for (const QString& path : made.files.keys().filter(QRegularExpression("\\.mat$"))) {
            for (const auto& match : guid.globalMatch(QString::fromUtf8(made.files[path]))) {
                QVERIFY2(known.contains(match.captured(1)), qPrintable(path));
                ++references;
            }
        }
        QCOMPARE_GT(references, 10);
        QCOMPARE(unityExport(shot.set("key.azimuth=3")).starterFiles, made.starterFiles);
    }

    void valuesArrive() {
        const Export made = unityExport(Shot(Piece{cubeMesh()}).set("bands.threshold=0.62 bands.shade=#336699"));
        VERIFY_CONTAINS(made.files[pathOf(made, "Shaders/toon")], "toon_bands_threshold (\"Threshold\", Range(0, 1))");
        VERIFY_CONTAINS(made.files["Materials/sample/toon_piece.mat"], "toon_bands_threshold: 0.62");
        VERIFY_CONTAINS(made.files["Materials/sample/toon_piece.mat"], "toon_bands_shade: {r: 0.2");
    }

    void modelsShareAFolder() {
        const QString folder = scratch("shared");
        for (const QString name : {"first", "second"}) {
            const QString path = writeScratch(name + ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
            Export made = unityExport(framedShot(path, "ink", {64, 64}));
            made.model = path;
            const FolderSurvey survey = surveyFolder(made, folder);
            QVERIFY(!survey.holdsAnother && survey.atRisk.isEmpty());
            const QStringList shaders = QDir(folder + "/Shaders").entryList(QDir::Files);
            must(writeExport(made, folder));
            QVERIFY(name == "first" || QDir(folder + "/Shaders").entryList(QDir::Files) == shaders);
        }
        QCOMPARE(QDir(folder + "/Models").entryList({"*.celsmith??????"}).size(), 2);
    }

    void aBrokenCallIsCaught() {
        NEEDS_DOTNET;
        const auto faultWith = [](const char* text, const char* broken) {
            Export made = unityExport(shotNamed("basic"));
            made.files["Runtime/CelsmithModel.cs"].replace(text, broken);
            return errorOf(compileUnityScripts(made));
        };
        VERIFY_CONTAINS(faultWith("TransformPoint(", "TransformPosition("), "TransformPosition");
        VERIFY_CONTAINS(faultWith("headMaterials.Clear();", "int unused = 0;"), "CS0219");
        // A player has no editor.
        VERIFY_CONTAINS(faultWith("using UnityEngine;", "using UnityEditor; using UnityEngine;"), "UnityEditor");
    }

    void aMeshArrivesMirrored() {
        NEEDS_DOTNET;
        Mesh card = cardMesh();
        card.vertices[0].color.g = 0.25;
        card.vertices[0].uv1 = {0.5, 0.125};
        const Shot shot(Piece{card, placed({3, 2, 1})});
        const Json model = played(unityExport(shot), {"Pose", "sample", "", "0"});
        COMPARE_PLACE(vectorOf(model["low"]), -4, 1, 1);
        COMPARE_PLACE(vectorOf(model["high"]), -2, 3, 1);
        QCOMPARE(model["facingOut"], 2);
        QCOMPARE(model["materials"].dump(), R"(["toon_piece"])");
        QCOMPARE(model["components"].dump(), R"(["CelsmithModel","MeshFilter","MeshRenderer","Transform"])");

        const Json& vertex = model["vertex"];
        COMPARE_PLACE(vectorOf(vertex["position"]), 1, -1, 0);
        QCOMPARE(vertex["green"], 0.25);
        COMPARE_PLACE(vectorOf(vertex["uvs"][0]), 0, 0, 0);
        COMPARE_PLACE(vectorOf(vertex["uvs"][1]), 0.5, 0.875, 0);
        // Unity's tangent runs along U, and its bitangent along V, which is up.
        const glm::vec3 tangent = vectorOf(vertex["tangent"]);
        COMPARE_PLACE(tangent, -1, 0, 0);
        COMPARE_PLACE(glm::cross(vectorOf(vertex["normal"]), tangent) * numberOf(vertex["tangent"], "w"), 0, 1, 0);
    }

    void hullNormalsArriveMarked() {
        NEEDS_DOTNET;
        const Shot shot(Piece{cubeMesh()});
        const Vertex ours = compiledOf(shot).draws().front().instance.mesh->vertices.front();
        const Json sets = played(unityExport(shot), {"Pose", "sample", "", "0"})["vertex"]["uvs"];
        QVERIFY(ours.hullNormals[0] != ours.hullNormals[1] && ours.hullNormals[1] != ours.hullNormals[2]);
        COMPARE_PLACE(vectorOf(sets[2]), ours.hullNormals[0], ours.hullNormals[1].x + 8);
        COMPARE_NEAR(numberOf(sets[2], "w"), ours.hullNormals[1].y, 1e-6);
        COMPARE_PLACE(vectorOf(sets[3]), ours.hullNormals[2], ours.sheet.x + 8);
    }

    void skinsShapesAndClipsPlay() {
        NEEDS_DOTNET;
        Shot shot(riggedSceneOf({{cubeMesh(), placed({2, 0, 0})}}));
        shot.look.blendShapes["slide"] = 0.5;
        const Export made = unityExport(shot);
        const Json still = played(made, {"Pose", "sample", "", "0"});
        COMPARE_PLACE(vectorOf(still["low"]), -3.5, -1, -1);
        // A quarter of the way, where a straight line between the two keys would be 0.9 degrees short.
        const Json turning = played(made, {"Pose", "sample", "turn", "0.25"});
        COMPARE_NEAR(missOf(turning, boundsOf(*shot.scene, 0, 0.25, {{"slide", 0.5}})), 0, 2e-3);
        QCOMPARE(turning["facingOut"], 12);
    }

    void aRealModelPlaysItsClip() {
        NEEDS_DOTNET;
        SKIP_WITHOUT(realModel(mage));
        // Lines along open edges would add triangles.
        Shot shot = framedShot(realModel(mage), "anime", {64, 64}).set("hair_hull.open_edges=false");
        const Json model = played(unityExport(shot), {"Pose", "Mage", "Walking_A", "0.3"});
        shot.look.clip = "Walking_A";
        shot.look.time = 0.3;
        QCOMPARE(model["triangles"], shot.scene->triangleCount());
        COMPARE_NEAR(missOf(model, compiledOf(shot).posed->models[0]), 0, 1e-3);
    }

    void eachInstanceHasItsOwnHead() {
        NEEDS_DOTNET;
        Shot shot = Shot(riggedSceneOf({{sphereMesh(), placed({0, 0, 1}), white, "face"}}))
                        .add("face_shadow")
                        .wire("face_shadow.push", "bands.push");
        const Json seen = played(unityExport(shot), {"Heads", "sample"});
        const glm::mat4 atRest = compiledOf(shot).heads().front().toWorld;
        shot.look.clip = "turn";
        shot.look.time = 1;
        const glm::mat4 turned = placed({-3, 0, 0}) * compiledOf(shot).heads().front().toWorld;
        QCOMPARE_LT(turned[0].z, -0.1f);
        for (const auto& [values, head] : std::views::zip(seen["values"], std::array{atRest, turned})) {
            COMPARE_PLACE(vectorOf(values["head_bone_right"]), head[0]);
            COMPARE_PLACE(vectorOf(values["head_bone_up"]), head[1]);
            COMPARE_PLACE(vectorOf(values["head_bone_centre"]), head[3]);
        }
        QCOMPARE(seen["blocks"], 0);
        QCOMPARE(seen["destroyed"].dump(), "[false,true]");
        QVERIFY2(seen["keepsAMaterial"] == true, "Taking the script off a model must not leave it pink.");
    }

    void everyPlacedModelHasItsPlaceAndItsHead() {
        NEEDS_DOTNET;
        Shot shot = framedShot({}, "anime", {64, 64}).addModel({}, {1.1, 0, -0.4}, "celsmith_wave");
        shot.look.otherModels.front().setup.values.insert({{"heading", -40.0}, {"size", 0.7}});
        const CompiledScene ours = compiledOf(shot);
        const Json stage = played(unityExport(shot), {"Stage"})["first"];
        QCOMPARE(stage["models"].size(), 2);
        for (size_t model = 0; model < 2; ++model) {
            COMPARE_NEAR(missOf(stage["models"][model], ours.posed->models[model]), 0, 1e-3);
            COMPARE_PLACE(vectorOf(stage["heads"][model]), ours.heads()[model].toWorld[3]);
        }
    }

    void theCameraAndTheLightsArrive() {
        NEEDS_DOTNET;
        Shot shot = Shot(Piece{cubeMesh()}).addLight("point", "lamp");
        shot.set("key.azimuth=90 key.elevation=30 key.fixed_to=camera lamp.stands=in_the_world lamp.offset=0,3,4 "
                 "lamp.distance=0 lamp.range=7 lamp.intensity=2 lamp.bands=3 lamp.only_tints=true lamp.shines_on=hero");
        shot.camera = {{4, 0, 0}};
        const Json seen = played(unityExport(shot), {"Stage"});
        const Json& stage = seen["first"];
        COMPARE_PLACE(vectorOf(stage["camera"]["position"]), -4, 0, 0);
        COMPARE_PLACE(vectorOf(stage["camera"]["forward"]), 1, 0, 0);
        COMPARE_PLACE(vectorOf(stage["camera"]["up"]), 0, 1, 0);
        // The sun stands to the camera's right, which is -Z, and turns with it.
        COMPARE_PLACE(vectorOf(stage["lights"][1]["forward"]), 0, -0.5, 0.866);
        COMPARE_PLACE(vectorOf(seen["turnedLights"][1]["forward"]), 0.866, -0.5, 0);
        // The lamp is 5 m away, so URP needs 25 times the intensity, and our materials take that out again.
        COMPARE_PLACE(vectorOf(seen["turnedLights"][0]["position"]), 0, 3, 4);
        COMPARE_NEAR(stage["lights"][0]["intensity"].get<double>(), 50, 1e-3);
        COMPARE_PLACE(vectorOf(stage["styles"][0]), 0, 1, 0);
        COMPARE_PLACE(vectorOf(stage["styles"][2]), (ExtrasGroup | SetGroup) + 8 + 3 * 32, 0.04, 7);
    }

    void oneCallBlendsVariants() {
        NEEDS_DOTNET;
        Shot shot = Shot(Piece{cubeMesh()}).set("bands.threshold=0.2 bands.shade=#000000 key.intensity=1");
        const QString base = shownVariantName(shot.look);
        must(addVariant(shot.look, "night"));
        shot.set("bands.threshold=0.6 bands.shade=#ffffff key.intensity=0.2").chain("grade");
        shot.look = withBaseShown(shot.look);
        const Export made = unityExport(shot);
        for (const double amount : {0.25, 1.0}) {
            const Json seen = played(made, {"Blend", base, "night", QString::number(amount)});
            COMPARE_NEAR(numberOf(seen["values"]["toon_bands_threshold"]), 0.2 + 0.4 * amount, 1e-5);
            COMPARE_NEAR(numberOf(seen["later"]["toon_bands_threshold"]), 0.2 + 0.4 * amount, 1e-5);
            COMPARE_NEAR(numberOf(seen["values"]["toon_bands_shade"]), linearToSrgb(glm::vec3(float(amount))).x, 1e-4);
            COMPARE_NEAR(seen["light"]["intensity"].get<double>(), 1 - 0.8 * amount, 1e-5);
            QCOMPARE(seen["frame"]["steps"].size(), amount < 0.5 ? 0 : 2);
        }
        VERIFY_CONTAINS(logOf(made, {"Blend", "dawn", "dawn", "0"}), "no variant \"dawn\"");
    }

    void theGroundFollowsVariants() {
        NEEDS_DOTNET;
        Shot shot = Shot(Piece{cubeMesh()}, "cel").set("ground.bypass=true");
        for (const auto& [variant, size] : {std::pair("dusk", "1"), {"night", "3"}}) {
            must(showVariant(shot.look, variant));
            shot.set(QString("ground.bypass=false ground.size=") + size);
        }
        shot.look = withBaseShown(shot.look);
        const Export made = unityExport(shot);
        QCOMPARE(played(made, {"Blend", "day", "day", "0"})["ground"]["enabled"], false);
        const Json ground = played(made, {"Blend", "dusk", "night", "0.25"})["ground"];
        QCOMPARE(ground["enabled"], true);
        QCOMPARE(ground["hasMaterial"], true);
        COMPARE_NEAR(numberOf(ground["localScale"]), 1.5 * std::sqrt(3.0), 1e-4);
    }

    void theChainDrawsOnlyWhatItNeeds_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<int>("layers");
        QTest::addColumn<QStringList>("draws");
        const QString ground = "Look_test_Ground on -1";
        QTest::newRow("colour") << "bloom" << -1 << QStringList{ground};
        QTest::newRow("lines") << "ink" << -1 << QStringList{ground, "Look_test_Geometry Look_test_HullGeometry on -1"};
        QTest::newRow("bands on some layers")
            << "post_bands" << 5
            << QStringList{"DepthNormals DepthNormalsOnly on -6", "UniversalForward on 5", ground,
                           "Look_test_Buffers Look_test_HullBuffers on 5"};
    }
    void theChainDrawsOnlyWhatItNeeds() {
        NEEDS_DOTNET;
        QFETCH(QString, node);
        QFETCH(int, layers);
        QFETCH(QStringList, draws);
        Shot shot = Shot(Piece{cubeMesh()}).chain(node);
        shot.camera = {{0, 0, 6}};
        const Export made = unityExport(shot);
        const Json frames = played(made, {"Cameras", QString::number(layers)});
        QCOMPARE(frames[0]["draws"].get<QStringList>(), draws);
        QCOMPARE(frames[0]["asksForNormals"], draws.size() > 1);
        QCOMPARE(frames[0]["events"].back(), "BeforeRenderingTransparents");
        for (const QString& tag : draws.size() > 1 ? draws.last().split(' ').first(2) : QStringList()) {
            VERIFY_CONTAINS(made.files[pathOf(made, "Shaders/toon")], "\"LightMode\" = \"" + tag + '"');
        }
        const std::vector<ScreenPassPlan> passes = planScreenInGame(shot.look).passes;
        for (const auto& [frame, size] : std::views::zip(frames, std::array{QSize(640, 360), QSize(101, 51)})) {
            QCOMPARE(frame["steps"].size(), passes.size() + 1);
            for (const auto& [step, pass] : std::views::zip(frame["steps"] | std::views::drop(1), passes)) {
                QCOMPARE(step["shaderPass"].get<QString>(), pass.target);
                QCOMPARE(step["size"][0], std::ceil(double(size.width()) / pass.shrink));
                QCOMPARE(numberOf(step["vectors"]["target_size"], "y"), std::ceil(double(size.height()) / pass.shrink));
            }
            const Json& last = frame["steps"].back();
            QCOMPARE(last["targets"].dump(), R"(["camera"])");
            QCOMPARE(numberOf(last["vectors"]["frame_lens"], "z"), size.width());
            COMPARE_NEAR(numberOf(last["vectors"]["frame_model_depth"]), 6, 1e-4);
        }
        QVERIFY2(frames[2]["steps"].empty(), "An overlay would be restyled twice.");
    }

    void aGamesOwnImportIsDressed() {
        NEEDS_DOTNET;
        const QString name = "a \"piece\"\n\\ 髪";
        const Export made = unityExport(Shot(Piece{cubeMesh(), placed({}), white, name}));
        QCOMPARE(played(made, {"Apply", name}).dump(), R"(["other","toon_a_piece"])");
        VERIFY_CONTAINS(logOf(made, {"Apply", "stranger"}), "no material whose name is in the look");
    }

    void whatIsMissingOrBrokenIsNamed() {
        NEEDS_DOTNET;
        const Export whole = unityExport(Shot(Piece{cubeMesh()}));
        const QString model = pathOf(whole, "Models/");
        Export made = whole;
        made.files.remove("Materials/sample/toon_piece.mat");
        VERIFY_CONTAINS(logOf(made, {"Pose", "sample", "", "0"}),
                        "needs Materials/sample/toon_piece.mat, which is missing");
        made = whole;
        made.files[model].chop(100);
        VERIFY_CONTAINS(logOf(made, {"Pose", "sample", "", "0"}), "cannot be read: it is cut short");
        made.files.remove(model);
        VERIFY_CONTAINS(logOf(made, {"Stage"}), model + " is missing");
    }

    void theSelfCheckPrintsTheMatch() {
        NEEDS_DOTNET;
        Export made = unityExport(Shot(Piece{cubeMesh()}).chain("ink"));
        made.files["reference.png"] = greyPicture({200, 200, 200, 200, 200});
        // Of four rows that the model covers, one is off by 5. So is a fifth that it misses.
        const QString log = logOf(made, {"Check"},
                                  {{"picture.png", greyPicture({200, 204, 196, 205})}, {"empty.png", greyPicture({})}});
        VERIFY_CONTAINS(log, "60.0% of pixels match");
        VERIFY_CONTAINS(log, "The screen chain did not run");
    }

    void aFaultlessEngineWouldMatchTheReferenceInFull() {
        const Shot shot = shotNamed("ink");
        const Export made = must(
            makeExport("unity", {compiledOf(shot), shot.camera, shot.options.size, "test", painterOf(testRenderer())}));
        const QImage reference = QImage::fromData(made.files["reference.png"]);
        QCOMPARE(must(matchWith(reference, testRenderer(), shot.look, shot.scene, shot.camera)), 1);
    }
};

CELSMITH_TEST(UnityTest)
#include "unity_test.moc"
