#include "core/base/files.h"
#include "core/import/gltf_accessor.h"
#include "core/import/import.h"
#include "tests/support/browser.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// What a VRM keeps, with each accessor replaced by the fingerprint of its elements.
Json allButMaterials(const QString& path) {
    GltfFile file(path);
    Json kept = Json{{"extensions", file.json["extensions"]},
                     {"nodes", file.json["nodes"]},
                     {"skins", file.json["skins"]},
                     {"meshes", file.json["meshes"]}}
                    .flatten();
    static const QRegularExpression ofAccessor("/(attributes/\\w+|targets/\\d+/[A-Z]+|indices|inverseBindMatrices)$");
    static const QRegularExpression ofImages("/materialProperties|/meta/(texture|thumbnailImage)$");
    Json described;
    for (const auto& [key, value] : kept.items()) {
        const QString place = QString::fromStdString(key);
        if (place.contains(ofAccessor) && value >= 0) {
            const GltfAccessor elements(file, value);
            QByteArray bytes;
            for (size_t i = 0; i < elements.size(); ++i) {
                bytes += elements.bytesOf(i);
            }
            described[key] = fingerprint(bytes);
        } else if (!place.contains(ofImages) && !value.is_null()) {
            described[key] = value;
        }
    }
    return described;
}

} // namespace

class ThreeVrmTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs."); }

    void twoToneLookSurvivesAsMToon_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("sample") << QString(":/resources/sample/sample.glb");
        QTest::newRow("mage") << realModel(mage);
        if (isFullRun()) {
            QTest::newRow("shapell") << realModel(shapell);
        }
        QTest::newRow("godette") << realModel("vrm0-godette/Godette_vrm_v4.vrm");
        QTest::newRow("vrm1") << realModel("vrm1-expression-mask/VRMC_vrm_expressions_isBinary_Overrides.vrm");
    }

    void twoToneLookSurvivesAsMToon() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        const Shot shot = framedShot(model, "basic", {720, 720}).set("key.shadows=false bands.threshold=0.6");
        const Export made = exportOf(shot, "gltf");
        const QString path = writeScratch(made.files.firstKey(), made.files.first());
        const bool isVrm = model.endsWith(".vrm");
        // A VRM may bring errors of its own.
        const QStringList brought = isVrm ? validatorErrors(model) : QStringList();
        for (const QString& error : validatorErrors(path)) {
            QVERIFY2(brought.contains(error), qPrintable(error));
        }
        if (isVrm) {
            QCOMPARE(printJson(Json::diff(allButMaterials(path), allButMaterials(model))), "[]\n");
        }
        const QImage theirs = renderInThreeVrm(path, shot);
        const QImage ours = Shot(shot).withoutLines().render();
        keepPicture(ours, "ours");
        keepPicture(theirs, "theirs");
        qInfo("%.2f%% of pixels", 100 * shareAlike(ours, theirs));
        QCOMPARE_GE(shareAlike(ours, theirs), 0.97);
    }

    void changedColoursAreBaked() {
        const ModelMaterial painted{.baseColor = glm::vec4(1), .baseMap = paintedTexture([](glm::vec2 uv) {
                                                                   return QColor(int(60 + 180 * uv.y), 90, 200);
                                                               })};
        Shot shot = Shot(Piece{sphereMesh(), placed({}), painted}).add("color_adjust").withoutLines();
        shot.wire("model.color", "color_adjust.color")
            .wire("color_adjust.color", "bands.color")
            .set("color_adjust.hue=130 key.shadows=false");
        shot.camera = {};
        shot.options.size = {720, 720};
        const QString path = writeScratch("baked.glb", exportOf(shot, "gltf").files.first());
        QCOMPARE(validatorErrors(path), QStringList());
        QCOMPARE_GE(shareAlike(shot.render(), renderInThreeVrm(path, shot)), 0.97);
    }

    void mtoonLooksAsItsAuthorMadeIt_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("godette") << realModel("vrm0-godette/Godette_vrm_v4.vrm");
        QTest::newRow("cube") << realModel("mtoon1-cube/cube.gltf");
    }

    void mtoonLooksAsItsAuthorMadeIt() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        const Shot shot = framedShot(model, "imported", {720, 720}).withoutLines();
        const QImage theirs = renderInThreeVrm(model, shot);
        keepPicture(shot.render(), "ours");
        keepPicture(theirs, "theirs");
        qInfo("%.2f%% of pixels", 100 * shareAlike(shot.render(), theirs));
        QCOMPARE_GE(shareAlike(shot.render(), theirs), 0.95);
    }

    void steppedAndCubicKeysStayValidAndTheSame() {
        for (const char* kind : {"STEP", "CUBICSPLINE"}) {
            GltfMaker maker;
            const std::vector<glm::vec3> places =
                kind[0] == 'S'
                    ? std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}}
                    : std::vector<glm::vec3>{{0, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 0, 0}};
            // So late that a float cannot tell a key from one just before it.
            maker.addClip({{"node", maker.addNode({{"mesh", maker.addCard()}})}, {"path", "translation"}}, kind,
                          {4000, 4002}, places);
            const auto scene = maker.opened();
            const QString path = writeScratch("keys.glb", exportOf(Shot(scene), "gltf").files.first());
            QCOMPARE(validatorErrors(path), QStringList());
            const double time = scene->clips.front().duration - 1.5;
            COMPARE_PLACE(boundsOf(*must(importModel(path)), 0, time).centre(), boundsOf(*scene, 0, time).centre());
        }
    }
};

CELSMITH_TEST(ThreeVrmTest)
#include "three_vrm_test.moc"
