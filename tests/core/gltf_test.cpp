#include "core/base/files.h"
#include "core/base/json.h"
#include "core/import/import.h"
#include "core/look/presets/imported_look.h"
#include "core/shot/model_setup.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QBuffer>
#include <QDirIterator>

using namespace celsmith;

namespace {

std::string dataUri(const QByteArray& bytes) {
    return "data:application/octet-stream;base64," + bytes.toBase64().toStdString();
}

/// A triangle in quantised positions, with one material.
Json triangleFile() {
    const std::array<qint16, 12> corners{-100, -100, 0, 0, 100, -100, 0, 0, 0, 100, 0, 0};
    Json file = Json::parse(
        R"({"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_mesh_quantization"], "scenes": [{"nodes": [0]}], "scene": 0,
        "nodes": [{"mesh": 0, "scale": [0.01, 0.01, 0.01]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "paint"}], "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8}],
        "accessors": [{"bufferView": 0, "componentType": 5122, "count": 3, "type": "VEC3", "min": [-100, -100, 0], "max": [100, 100, 0]}]})");
    file["buffers"].push_back(
        {{"byteLength", 24}, {"uri", dataUri({reinterpret_cast<const char*>(corners.data()), 24})}});
    return file;
}

std::shared_ptr<const Scene> opened(const Json& file, const QMap<QString, QString>& relinks = {}) {
    return must(importModel(writeScratch("made.gltf", printJson(file)), {}, {.relinks = relinks}));
}

QByteArray flatImage(const QColor& color, const char* format) {
    QBuffer bytes;
    paintedTexture([&](glm::vec2) { return color; }).image->pixels.save(&bytes, format, 100);
    return bytes.data();
}

} // namespace

class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void quantisedPositions() {
        COMPARE_NEAR(glm::distance(opened(triangleFile())->bounds.size(), glm::vec3(2, 2, 0)), 0, 1e-5);
    }

    void webpIsReadAndKtx2FallsBackOrIsNamed() {
        Json file = triangleFile();
        file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
        file["images"] = {{{"uri", "a.webp"}}, {{"uri", "b.ktx2"}}, {{"uri", "c.png"}}};
        writeScratch("b.ktx2", "\xabKTX 20\xbb");
        writeScratch("a.webp", flatImage(Qt::red, "WEBP"));
        const QString blue = writeScratch("c.png", flatImage(Qt::blue, "PNG"));
        file["extensionsUsed"] = {"KHR_mesh_quantization", "EXT_texture_webp", "KHR_texture_basisu"};
        file["textures"] = Json::parse(R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])");
        QCOMPARE(Shot(opened(file)).middle(), "#ff0000");
        file["textures"] = Json::parse(R"([{"source": 2, "extensions": {"KHR_texture_basisu": {"source": 1}}}])");
        QCOMPARE(Shot(opened(file)).middle(), "#0000ff");
        file["textures"][0].erase("source");
        VERIFY_CONTAINS(modelWarnings({}, *opened(file)).join(' '), "\"b.ktx2\" cannot be read: it is KTX2");
        QCOMPARE(Shot(opened(file, {{"b.ktx2", blue}})).middle(), "#0000ff");
    }

    void specularGlossinessKeepsItsColour() {
        Json file = triangleFile();
        file["extensionsUsed"].push_back("KHR_materials_pbrSpecularGlossiness");
        file["materials"][0]["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseFactor"] = {1, 0, 0, 1};
        QCOMPARE(Shot(opened(file)).middle(), "#ff0000");
    }

    void olderMToonIsConverted() {
        Json file = triangleFile();
        file["extensionsUsed"].push_back("VRM");
        file["extensions"]["VRM"]["materialProperties"] =
            Json::parse(R"([{"shader": "VRM/MToon", "floatProperties": {"_ShadeShift": -0.5, "_ShadeToony": 0.5,
            "_OutlineWidthMode": 1, "_OutlineWidth": 2, "_UvAnimScrollX": 1}, "vectorProperties": {"_ShadeColor": [0.5, 0.5, 0.5, 1]}}])");
        const auto scene = opened(file);
        const Look look = importedLook(*scene);
        QCOMPARE(look.find("paint_mtoon")->number("toony"), 0.625f);
        QCOMPARE(look.find("paint_mtoon")->number("shift"), 0.125f);
        QCOMPARE(look.find("paint_mtoon")->get<Color>("shade").hex(), "#808080");
        QCOMPARE(look.find("paint_hull")->number("width"), 0.02f);
        QCOMPARE_LT(scene->instances.front().transform[2].z, 0);
        QCOMPARE(scene->materials.front().mtoon->uvScroll.x, 1.0f);
    }

    void lightsAndCamerasCanBeAdopted() {
        Json file = triangleFile();
        file["extensionsUsed"].push_back("KHR_lights_punctual");
        file["extensions"] = Json::parse(
            R"({"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 0, 0], "intensity": 900, "spot": {"outerConeAngle": 0.5}}]}})");
        file["cameras"] =
            Json::parse(R"([{"type": "perspective", "perspective": {"yfov": 0.7, "aspectRatio": 2, "znear": 0.1}}])");
        file["nodes"].push_back(Json::parse(
            R"({"name": "lamp", "translation": [3, 0, 0], "rotation": [0, 0.70711, 0, 0.70711], "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
        file["nodes"].push_back(Json::parse(R"({"name": "view", "translation": [0, 1, 6], "camera": 0})"));
        file["scenes"][0]["nodes"] = {0, 1, 2};
        Shot shot(opened(file));
        must(adoptLights(shot.look, *shot.scene));
        const Light lamp = placeLights(shot.look, shot.scene->bounds, {}).back();
        COMPARE_NEAR(glm::distance(lamp.position, glm::vec3(3, 0, 0)) + glm::distance(lamp.toLight, glm::vec3(1, 0, 0)),
                     0, 1e-3);
        COMPARE_NEAR(lamp.halfAngle, 0.5, 1e-4);
        QCOMPARE(lamp.color.hex(), "#ff0000");
        const Camera camera = cameraFrom(shot.scene->cameras.front(), shot.look, *shot.scene);
        COMPARE_NEAR(camera.fov, glm::degrees(0.7), 1e-3);
        COMPARE_NEAR(glm::distance(camera.eye, {0, 1, 6}) + glm::distance(camera.target, {0, 1, 0}), 0, 1e-4);
    }

    void scaleAndUpAxisCanBeOverridden() {
        Shot shot(sceneOf({{cubeMesh(), placed({0, 0, 1}, {1, 2, 3})}}));
        const Bounds bounds = adjusted(shot.scene, shot.set("import.scale=0.5 import.up_axis=z").look)->bounds;
        QVERIFY(bounds.size() == glm::vec3(1, 3, 2) && bounds.centre() == glm::vec3(0, 0.5, 0));
    }

    void modelledOutlinesAreKeptRecolouredOrReplaced() {
        const QString model = realModel("littlest-tokyo/LittlestTokyo.glb");
        SKIP_WITHOUT(model);
        Shot shot = framedShot(model, "cel", {400, 400}).set("import.shells=recolor import.shell_color=#f0f");
        QCOMPARE(shot.scene->triangleCount(), 141802);
        QCOMPARE(std::ranges::count_if(shot.scene->materials, &ModelMaterial::isShell), 1);
        const auto isMagenta = [](QRgb pixel) { return pixel == 0xffff00ff; };
        QCOMPARE_GT(countPixels(shot.render(), isMagenta), 1000);
        const MaterialPlan plan =
            std::ranges::find(testRenderer().compiled().materials(), "outline", &CompiledMaterial::modelMaterial)->plan;
        QVERIFY(!plan.castsShadow && plan.hullVertex.isEmpty());
        QCOMPARE(countPixels(shot.set("import.shells=replace").render(), isMagenta), 0);
    }

    void everyRealModelOpens() {
        SKIP_WITHOUT(realModel("CREDITS.tsv"));
        for (const QString& line : QString(bytesOf(realModel("CREDITS.tsv"))).split('\n', Qt::SkipEmptyParts).mid(1)) {
            const QStringList cells = line.split('\t');
            const auto scene = must(importModel(realModel(cells[0] + '/' + cells[1])));
            QVERIFY2(cells.value(8).isEmpty() || scene->triangleCount() == cells[8].toULong(),
                     qPrintable(cells[0] + ' ' + QString::number(scene->triangleCount())));
        }
    }

    void damagedFilesGiveAMessage() {
        for (const char* path : {"bridge-garden-meshopt/scene.glb", "khr-fox/Fox.glb",
                                 "kaykit-castle-fbx/building_castle_blue.fbx", "mtoon1-cube/cube.gltf"}) {
            SKIP_WITHOUT(realModel(path));
            const QByteArray bytes = bytesOf(realModel(path));
            for (const int percent : {1, 30, 90}) {
                const QString cut =
                    writeScratch("cut." + QFileInfo(path).suffix(), bytes.left(bytes.size() * percent / 100));
                VERIFY_CONTAINS(errorOf(importModel(cut)), cut + ": cannot be read as a model: ");
            }
        }
        QByteArray packed = bytesOf(realModel("bridge-garden-meshopt/scene.glb"));
        VERIFY_CONTAINS(errorOf(importModel(writeScratch(
                            "bad.glb", packed.replace(packed.size() - 300000, 9000, QByteArray(9000, '\xff'))))),
                        "meshopt data is damaged");
    }
};

CELSMITH_TEST(GltfTest)
#include "gltf_test.moc"
