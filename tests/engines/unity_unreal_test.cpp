#include "core/base/json.h"
#include "core/look/presets/library.h"
#include "tests/support/engine_shaders.h"
#include "tests/support/hlsl.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace celsmith;

namespace {

Shot shotNamed(const QString& look) {
    return look.isEmpty() ? otherNodesShot() : framedShot({}, look, {64, 64});
}

} // namespace

class UnityUnrealTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasGlslang(), "glslang."); }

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
        QFETCH(QString, look);
        const Shot shot = shotNamed(look);
        QCOMPARE_GE(must(compileUnityShaders(exportOf(shot, "unity"))), 7);
        QCOMPARE_GE(must(compileUnrealCode(exportOf(shot, "unreal"))), 1);
    }

    void brokenHlslIsCaught() {
        Export unity = exportOf(shotNamed("basic"), "unity");
        Export unreal = exportOf(shotNamed("basic"), "unreal");
        unity.files["Shaders/toon.shader"].replace("lerp(", "mix(");
        unreal.files["hlsl/toon_pixel.hlsl"].replace("lerp(", "mix(");
        VERIFY_CONTAINS(errorOf(compileUnityShaders(unity)), "mix");
        VERIFY_CONTAINS(errorOf(compileUnrealCode(unreal)), "mix");
    }

    void unityReferencesLeadToFilesAndStayTheSame() {
        Shot shot = shotNamed("pop-comic");
        const Export made = exportOf(shot, "unity");
        const QRegularExpression guid("guid: (\\w+)");
        QSet<QString> known;
        for (const QString& path : made.files.keys()) {
            QVERIFY2(made.starterFiles.contains(path + ".meta"), qPrintable(path));
            known << guid.match(made.starterFiles[path + ".meta"]).captured(1);
        }
        QCOMPARE(known.size(), made.files.size());
        int references = 0;
        for (const QString& path : made.files.keys().filter(QRegularExpression("\\.(mat|prefab)$"))) {
            for (const auto& match : guid.globalMatch(QString::fromUtf8(made.files[path]))) {
                QVERIFY2(known.contains(match.captured(1)), qPrintable(path));
                ++references;
            }
        }
        QCOMPARE_GT(references, 10);
        QCOMPARE(exportOf(shot.set("key.azimuth=3"), "unity").starterFiles, made.starterFiles);
    }

    void valuesAndAxesArrive() {
        Shot shot =
            Shot(Piece{cubeMesh()}).set("bands.threshold=0.62 bands.shade=#336699 key.azimuth=90 key.elevation=0");
        shot.camera = {{1, 2, 3}};
        const Export unity = exportOf(shot, "unity");
        VERIFY_CONTAINS(unity.files["Shaders/toon.shader"], "toon_bands_threshold (\"Threshold\", Range(0, 1))");
        VERIFY_CONTAINS(unity.files["Materials/toon_piece.mat"], "toon_bands_threshold: 0.62");
        VERIFY_CONTAINS(unity.files["Materials/toon_piece.mat"], "toon_bands_shade: {r: 0.2");
        VERIFY_CONTAINS(unity.files["Rig.prefab"], "m_LocalPosition: {x: -1, y: 2, z: 3}");
        // A sun at our +X shines along Unity's +X: a quarter turn about Y.
        VERIFY_CONTAINS(unity.files["Rig.prefab"],
                        QRegularExpression(R"(m_LocalRotation: \{x: -?0, y: 0.707\d+, z: -?0, w: 0.707)"));
        const Json unreal = must(parseJson(exportOf(shot, "unreal").files["look.json"]));
        QVERIFY(unreal["camera"]["eye"] == Json({100, 300, 200}));
        COMPARE_NEAR(unreal["instances"]["toon_piece"]["values"]["toon_bands_threshold"].get<double>(), 0.62, 1e-6);
    }
};

CELSMITH_TEST(UnityUnrealTest)
#include "unity_unreal_test.moc"
