#include "core/export/targets.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>

using namespace celsmith;

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void parametersAreNamedAndRanged() {
        const Export made = exportOf(Shot(Piece{cubeMesh()}).set("bands.shade=#808080 bands.threshold=0.62"));
        const QString shader = made.files[made.files.keys().filter(QRegularExpression("toon_\\w{8}.gdshader")).first()];
        VERIFY_CONTAINS(shader, "uniform float toon_bands_threshold : hint_range(0.0, 1.0, 0.001) = 0.5;");
        VERIFY_CONTAINS(shader, "uniform vec3 toon_bands_shade : source_color = vec3(0.56");
        VERIFY_CONTAINS(made.files["materials/sample/toon_piece.tres"], "toon_bands_threshold = 0.62");
        VERIFY_CONTAINS(made.files["materials/sample/toon_piece.tres"], "toon_bands_shade = Color(0.50196");
    }

    void modelReadsBackInPlace() {
        const glm::mat4 sheared{{1, 0, 0, 0}, {0.5, 2, 0, 0}, {0, 0, -1, 0}, {3, 0, 0, 1}};
        const Shot shot(Piece{cubeMesh(), sheared});
        const auto back = must(importModel(writeScratch("model.glb", exportOf(shot).files["models/sample.glb"])));
        COMPARE_NEAR(glm::distance(back->bounds.low, shot.scene->bounds.low), 0, 1e-4);
        COMPARE_NEAR(glm::distance(back->bounds.high, shot.scene->bounds.high), 0, 1e-4);
    }

    void droppedNodesAreNamed() {
        const Shot shot = Shot(Piece{cubeMesh()}).chain("ink");
        shot.render();
        const auto listFor = [](const char* target) {
            return (exportNotes(target, testRenderer().compiled()) | std::views::transform(&ExportNote::text) |
                    std::ranges::to<QStringList>())
                .join('\n');
        };
        VERIFY_CONTAINS(listFor("gltf"), "dropped: ink");
        VERIFY_CONTAINS(listFor("godot"), "exact: ink");
        VERIFY_CONTAINS(listFor("three"), "approximated: key: cast shadows");
    }

    void namesStayText() {
        const QString name = "../../\"]\n*/ boom() 髪";
        const Export made =
            exportOf(Shot(sceneOf({{cubeMesh(), placed({}), white, name}, {cardMesh(), placed({}), white, name}})));
        for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
            QVERIFY2(!path.contains("..") && !bytes.contains("\n*/ boom()"), qPrintable(path));
        }
        QVERIFY(made.files.contains("materials/sample/toon_boom.tres") &&
                made.files.contains("materials/sample/toon_boom_2.tres"));
    }

    void namesStayTextInEveryTarget() {
        const QString name = "../../\"]'\n*/ boom() {{Look}} 髪";
        const Shot shot(sceneOf({{cubeMesh(), placed({}), white, name}, {cardMesh(), placed({}), white, name}}), "ink");
        for (const char* target : {"three", "unity", "unreal"}) {
            const Export made = exportOf(shot, target);
            for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
                QVERIFY2(!path.contains("..") && !bytes.contains("\n*/ boom()") &&
                             (path.endsWith(".glb") || !bytes.contains("\"]'") || bytes.contains("\\\"]'")),
                         qPrintable(path));
            }
        }
    }

    void exportingAgainSparesTheUsersFiles() {
        const QString folder = scratch("again");
        Shot shot(Piece{cubeMesh()});
        must(writeExport(exportOf(shot), folder));
        writeScratch("again/project.godot", "mine");
        const Export next = exportOf(shot.set("hull.bypass=true"));
        QCOMPARE(surveyFolder(next, folder).atRisk, QStringList());
        must(writeExport(next, folder));
        QCOMPARE(bytesOf(folder + "/project.godot"), "mine");
        QCOMPARE(QDir(folder + "/shaders").entryList({"*hull*"}), QStringList());
        writeScratch("again/main.tscn", "edited");
        QCOMPARE(surveyFolder(next, folder).edited, QStringList("main.tscn"));
        must(writeExport(exportOf(shot.set("bands.threshold=0.125")), folder));
        QCOMPARE(bytesOf(folder + "/main.tscn"), "edited");
        VERIFY_CONTAINS(bytesOf(folder + "/materials/sample/toon_piece.tres"), "0.125");
        QCOMPARE(surveyFolder(next, folder).edited, QStringList("main.tscn"));
    }

    void gameIsGivenNoDemonstration() {
        writeScratch("game/project.godot", "");
        const Export made = exportOf(Shot(Piece{cubeMesh()}, "manga"));
        for (const QString folder : {"game/art/hero", "game"}) {
            must(writeExport(made, scratch(folder)));
            must(writeExport(made, scratch(folder)));
            const QDir written(scratch(folder));
            QVERIFY(written.exists("models/sample.tscn") && written.exists("screen.tscn"));
            QVERIFY(!written.exists("main.tscn") && !written.exists("materials/main.stage"));
        }
        QVERIFY(!QFile::exists(scratch("game/art/hero/project.godot")));
    }

    void demonstrationThatAGameUsesIsKeptUpToDate() {
        writeScratch("older/project.godot", "");
        Shot shot(Piece{cubeMesh()});
        must(writeExport(exportOf(shot), scratch("apart")));
        QVERIFY(QFile::remove(scratch("apart/project.godot")) &&
                QDir().rename(scratch("apart"), scratch("older/look")));
        must(writeExport(exportOf(shot.set("key.intensity=0.125")), scratch("older/look")));
        VERIFY_CONTAINS(bytesOf(scratch("older/look/main.tscn")), "0.125");
        QVERIFY(!QFile::exists(scratch("older/look/project.godot")));
    }
};

CELSMITH_TEST(ExportTest)
#include "export_test.moc"
