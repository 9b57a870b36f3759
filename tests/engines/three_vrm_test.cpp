#include "core/import/gltf_file.h"
#include "tests/support/browser.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QProcess>

using namespace celsmith;

namespace {

QByteArray validatorErrors(const QString& path) {
    QProcess node;
    node.setProcessChannelMode(QProcess::MergedChannels);
    node.start("node", {QDir(CELSMITH_SOURCE).filePath("tests/engines/web/validate.js"), CELSMITH_WEB, path});
    node.waitForFinished(300'000);
    return node.readAll();
}

QByteArray allButMaterials(const QString& path) {
    Json json = GltfFile(path).json;
    if (json["extensions"].contains("VRM")) {
        json["extensions"]["VRM"].erase("materialProperties");
    }
    return printJson({json["extensions"], json["nodes"], json["skins"], json["meshes"], json["accessors"]});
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
        QTest::newRow("shapell") << realModel(shapell);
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
        QCOMPARE(validatorErrors(path), isVrm ? validatorErrors(model) : "[]\n");
        if (isVrm) {
            QCOMPARE(allButMaterials(path), allButMaterials(model));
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
        QCOMPARE(validatorErrors(path), "[]\n");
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
};

CELSMITH_TEST(ThreeVrmTest)
#include "three_vrm_test.moc"
