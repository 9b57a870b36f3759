#include "core/import/import.h"
#include "tests/support/characters.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Shot framed(const QString& model, const QString& look) {
    return framedShot(model, look, {720, 720}).set("key.shadows=false");
}

Parity parityOf(const Shot& shot, const Export& made) {
    return {shot, must(renderInGodot({made})).front()};
}

} // namespace

class GodotTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT."); }

    void samePicture_data() { addParityRows(); }

    void samePicture() {
        const std::vector<ParityCase> cases = parityCases();
        const auto pictures =
            must(renderInGodot(cases | std::views::transform([](const ParityCase& it) { return exportOf(it.shot); }) |
                               std::ranges::to<std::vector>()));
        for (size_t i = 0; i < cases.size(); ++i) {
            QVERIFY(Parity(cases[i].shot, pictures[i], cases[i].label).passes(cases[i].leastColor));
        }
    }

    void otherNodes() {
        const Shot shot = otherNodesShot();
        QVERIFY(parityOf(shot, exportOf(shot)).passes());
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
        QVERIFY(parityOf(shot, exportOf(shot)).passes());
    }

    void animeFaceWithBlendShapes() {
        SKIP_WITHOUT(realModel(shapell));
        Shot shot = framed(realModel(shapell), "anime").set("key.azimuth=70");
        shot.camera = {{0.15, 1.2, 0.6}, {0, 1.18, 0}};
        shot.look.blendShapes = {{"face_///", 1}, {"Eye_ex4", 1}, {"A", 0.7}};
        QVERIFY(parityOf(shot, exportOf(shot)).passes());
    }

    void mtoon() {
        SKIP_WITHOUT(realModel("mtoon1-cube"));
        const Shot shot = framed(realModel("mtoon1-cube/cube.gltf"), "imported");
        QVERIFY(parityOf(shot, exportOf(shot)).passes());
    }

    void materialsFitTheStudiosOwnImport() {
        SKIP_WITHOUT(realModel(mage));
        const Shot shot =
            framedShot(realModel(mage), "forward-toon", {720, 720}).set("key.shadows=false").withoutLines();
        Export made = exportOf(shot, "godot");
        made.files["model.glb"] = bytesOf(realModel(mage));
        QVERIFY(parityOf(shot, made).passes());
    }

    void worksInsideAGame() {
        const auto [exported, expected] = gameCase();
        Export made = exportOf(exported);
        made.files["game.gd"] = bytesOf(CELSMITH_SOURCE "/tests/engines/godot/game.gd");
        made.files["main.tscn"].replace(
            "[ext_resource type=\"PackedScene\"",
            "[ext_resource type=\"Script\" path=\"game.gd\" id=\"game\"]\n[ext_resource type=\"PackedScene\"");
        made.files["main.tscn"] +=
            "\n[node name=\"Game\" type=\"Node3D\" parent=\".\"]\nscript = ExtResource(\"game\")\n";
        QVERIFY(parityOf(expected, made).passes());
    }

    void alteredValueIsCaught() {
        const Shot shot = framed({}, "basic");
        Export made = exportOf(shot);
        for (QByteArray& bytes : made.files) {
            bytes.replace("toon_bands_threshold = 0.5", "toon_bands_threshold = 0.6");
        }
        QCOMPARE_LT(parityOf(shot, made).color, 0.97);
    }

    void missingHullIsCaught() {
        const Shot shot = framed({}, "basic");
        QCOMPARE_LT(parityOf(shot, exportOf(Shot(shot).withoutLines())).lines, 0.5);
    }
};

CELSMITH_TEST(GodotTest)
#include "godot_test.moc"
