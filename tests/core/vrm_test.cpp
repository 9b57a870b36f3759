#include "core/export/targets.h"
#include "core/import/import.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/parity.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// One card, whose only shape lifts it a metre, under a bone.
GltfMaker& addAvatar(GltfMaker& maker, const Json& material) {
    maker.json["materials"].push_back(material);
    const size_t mesh = maker.addCard({{"material", maker.json["materials"].size() - 1},
                                       {"targets", {{{"POSITION", maker.add(std::vector(4, glm::vec3(0, 1, 0)))}}}}});
    maker.addNode({{"name", "card"}, {"mesh", mesh}});
    maker.addNode({{"name", "J_042"}});
    return maker;
}

void makeVersion1(GltfMaker& maker) {
    maker.json.update(maker.extension("VRMC_vrm", Json::parse(R"({"specVersion": "1.0",
        "meta": {"name": "A", "authors": ["The Celsmith project"], "allowRedistribution": true},
        "humanoid": {"humanBones": {"head": {"node": 1}}},
        "expressions": {"preset": {"happy": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 0.5}]}}}})")));
}

QString noticesFor(const std::shared_ptr<const Scene>& scene) {
    ImageCache images;
    QString text;
    for (const ExportNote& note : exportNotes("gltf", must(compileLook(Shot(scene).look, scene, images)))) {
        text += note.fidelity == ExportNote::Notice ? note.reason + '\n' : QString();
    }
    return text;
}

QString exported(const std::shared_ptr<const Scene>& scene) {
    const Export made = exportOf(Shot(scene, "imported"), "gltf");
    return writeScratch("out/" + made.files.firstKey(), made.files.first());
}

} // namespace

class VrmTest : public QObject {
    Q_OBJECT

private slots:
    void version1GivesExpressionsBonesAndTerms() {
        GltfMaker maker;
        makeVersion1(addAvatar(maker, Json::object()));
        const auto scene = maker.opened({}, "a.vrm");
        COMPARE_PLACE(boundsOf(*scene, 0, 0, {{"happy", 1}}).centre(), 0, 0.5, 0);
        QCOMPARE(scene->objects.at(size_t(scene->humanoid["head"])).name, "J_042");
        QVERIFY(scene->licence.contains("redistribution: allowed"));
        QVERIFY(scene->licence.contains("modification: prohibited"));
        VERIFY_CONTAINS(noticesFor(scene), "modification: prohibited");
    }

    void version0GivesExpressionsBonesAndItsShade() {
        GltfMaker maker;
        const size_t red = maker.addTexture({Qt::red});
        addAvatar(maker, {{"name", "skin"},
                          {"doubleSided", true},
                          {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", red}}}}}});
        maker.json.update(maker.extension("VRM", Json::parse(R"({
            "humanoid": {"humanBones": [{"bone": "head", "node": 1}]},
            "blendShapeMaster": {"blendShapeGroups": [{"name": "Joy", "binds": [{"mesh": 0, "index": 0, "weight": 100}]}]},
            "materialProperties": [{"shader": "VRM/MToon", "textureProperties": {"_MainTex": 0},
                "floatProperties": {"_CullMode": 0}, "vectorProperties": {"_ShadeColor": [0.5, 0.5, 0.5, 1]}}]})")));
        const auto scene = maker.opened({}, "a.vrm");
        COMPARE_PLACE(boundsOf(*scene, 0, 0, {{"Joy", 1}}).centre(), 0, 1, 0);
        QCOMPARE(scene->objects.at(size_t(scene->humanoid["head"])).name, "J_042");
        // With no map of its own, the shade takes the main one.
        const QColor shade(Shot(scene, "imported").set("key.azimuth=180").middle());
        QVERIFY2(shade.red() > 80 && shade.red() < 200 && shade.green() == 0, qPrintable(shade.name()));
    }

    void rewritingKeepsEachMaterialOnItsMesh() {
        GltfMaker maker;
        const size_t blue = maker.addPaint("blue", {0, 0, 1});
        const size_t red = maker.addPaint("red", {1, 0, 0});
        maker.addNode({{"mesh", maker.addCard({{"material", red}})}, {"translation", {-0.6, 0, 0}}});
        maker.addNode({{"mesh", maker.addCard({{"material", blue}})}, {"translation", {0.6, 0, 0}}});
        maker.json.update(maker.extension("VRMC_vrm", {{"specVersion", "1.0"}}));
        const Shot shot(must(importModel(exported(maker.opened({}, "a.vrm")))));
        QCOMPARE(shot.colorAt({-0.6, 0, 0}), "#ff0000");
        QCOMPARE(shot.colorAt({0.6, 0, 0}), "#0000ff");
    }

    void rewritingKeepsGlowAndUvAnimation() {
        GltfMaker maker;
        Json material =
            maker.extension("VRMC_materials_mtoon", {{"specVersion", "1.0"}, {"uvAnimationScrollXSpeedFactor", 0.5}});
        material.merge_patch(maker.extension("KHR_materials_emissive_strength", {{"emissiveStrength", 8}}));
        material["emissiveFactor"] = {1, 0.25, 0.125};
        makeVersion1(addAvatar(maker, material));
        const ModelMaterial kept = must(importModel(exported(maker.opened({}, "a.vrm"))))->materials.front();
        COMPARE_NEAR(glm::distance(kept.emission, {8, 2, 1}), 0, 0.03);
        QCOMPARE(kept.mtoon->uvScroll.x, 0.5f);
    }

    void rewritingCarriesOnlyWhatIsDrawn() {
        GltfMaker maker;
        maker.addTexture({Qt::blue});
        makeVersion1(addAvatar(
            maker, {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", maker.addTexture({Qt::red})}}}}}}));
        writeScratch("diary.txt", "a private diary!");
        maker.json["buffers"].push_back({{"uri", "../diary.txt"}, {"byteLength", 16}});
        maker.json["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 16}});
        const QString path = exported(maker.opened({}, "avatar/a.vrm"));
        QVERIFY(!bytesOf(path).contains("a private"));
        QCOMPARE(GltfFile(path).json["images"].size(), 1);
        QCOMPARE(Shot(must(importModel(path))).middle(), "#ff0000");
    }

    void filesFromOutsideTheModelsFolderAreListed() {
        GltfMaker maker;
        makeVersion1(addAvatar(
            maker, {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", maker.addTexture({Qt::red})}}}}}}));
        QVERIFY(!noticesFor(maker.opened({}, "avatar/a.vrm")).contains("outside"));
        QVERIFY(QImage(1, 1, QImage::Format_RGB32).save(scratch("holiday.png")));
        maker.json["images"][0] = {{"uri", "../holiday.png"}};
        VERIFY_CONTAINS(noticesFor(maker.opened({}, "avatar/a.vrm")), "holiday.png");
    }
};

CELSMITH_TEST(VrmTest)
#include "vrm_test.moc"
