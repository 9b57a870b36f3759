#include "core/import/import.h"
#include "tests/support/characters.h"
#include "tests/support/godot.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Shot framed(const QString& model, const QString& look) {
    return framedShot(model, look, {720, 720}).set("key.shadows=false");
}

Parity parityOf(const Shot& shot, const Export& made, const QString& subfolder = {}) {
    const Pictures ours{shot.render(), Shot(shot).withoutLines().render()};
    const Pictures theirs = renderInGodot(made, subfolder);
    keepPicture(ours.lined, "ours");
    keepPicture(theirs.lined, "theirs");
    const Parity parity(ours, theirs);
    qInfo() << parity.text().constData();
    return parity;
}

} // namespace

class GodotTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT."); }

    void samePicture_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("look");
        for (const char* look : {"cel", "basic", "forward-toon"}) {
            QTest::addRow("sample %s", look) << QString() << QString(look);
            QTest::addRow("mage %s", look) << realModel(mage) << QString(look);
        }
    }

    void samePicture() {
        QFETCH(QString, model);
        QFETCH(QString, look);
        SKIP_WITHOUT(model.isEmpty() ? sampleModelPath : model);
        const Shot shot = framed(model, look);
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes());
    }

    void sunShadows() {
        const Shot shot = framed({}, "cel").set("key.shadows=true");
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes(0.92));
    }

    void otherNodesAndLightsInsideAnotherProject() {
        Shot shot = framed({}, "basic");
        shot.add("ramp").add("mix").add("remap").add("math").add("vertex_color").add("color_ramp");
        shot.wire("model.color", "mix.a").wire("vertex_color.value", "math.a").wire("math.value", "remap.value");
        shot.wire("remap.value", "color_ramp.value").wire("color_ramp.color", "mix.b").wire("mix.color", "ramp.color");
        shot.wire("ramp.color", "surface.color").addLight("spot", "lamp").addLight("ambient", "air");
        shot.set("mix.mode=multiply key.intensity=0.4 key.fixed_to=camera lamp.color=#ff9040 lamp.azimuth=-50 "
                 "lamp.shadows=false");
        shot.camera.orthoHeight = shot.scene->bounds.size().y * 1.2;
        QVERIFY(parityOf(shot, godotExportOf(shot), "art").passes());
    }

    void printNodes() {
        Shot shot = framed({}, "basic");
        shot.add("noise").add("halftone").add("hatching").add("screentone").wire("noise.offset", "bands.push");
        shot.wire("bands.color", "halftone.surface").wire("halftone.color", "hatching.surface");
        shot.wire("hatching.color", "screentone.surface").wire("screentone.color", "surface.color");
        shot.set("halftone.spacing=30 halftone.tone=0.8 hatching.space=object hatching.spacing=40 "
                 "screentone.pattern=grain screentone.tone=0.6");
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes());
    }

    void partsKeepTheirPresets_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("shapell") << realModel(shapell);
        QTest::newRow("mage") << realModel(mage);
    }

    void partsKeepTheirPresets() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        Shot shot = characterInParts(model).set("key.shadows=false");
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes());
    }

    void animeFaceWithBlendShapes() {
        SKIP_WITHOUT(realModel(shapell));
        Shot shot = framed(realModel(shapell), "anime").set("key.azimuth=70");
        shot.camera = {{0.15, 1.2, 0.6}, {0, 1.18, 0}};
        shot.look.blendShapes = {{"face_///", 1}, {"Eye_ex4", 1}, {"A", 0.7}};
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes());
    }

    void mtoon() {
        SKIP_WITHOUT(realModel("mtoon1-cube"));
        const Shot shot = framed(realModel("mtoon1-cube/cube.gltf"), "imported");
        QVERIFY(parityOf(shot, godotExportOf(shot)).passes());
    }

    void alteredValueIsCaught() {
        const Shot shot = framed({}, "basic");
        Export made = godotExportOf(shot);
        for (QByteArray& bytes : made.files) {
            bytes.replace("toon_bands_threshold = 0.5", "toon_bands_threshold = 0.6");
        }
        QCOMPARE_LT(parityOf(shot, made).color, 0.97);
    }

    void missingHullIsCaught() {
        const Shot shot = framed({}, "basic");
        QCOMPARE_LT(parityOf(shot, godotExportOf(Shot(shot).withoutLines())).lines, 0.5);
    }
};

CELSMITH_TEST(GodotTest)
#include "godot_test.moc"
