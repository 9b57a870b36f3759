#include "core/base/files.h"
#include "core/export/common/material_names.h"
#include "core/export/godot/surface_codes.h"
#include "core/export/targets.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>

using namespace celsmith;

namespace {

CompiledScene compiledOf(const Shot& shot) {
    ImageCache images;
    return must(compileLook(shot.look, shot.scene, images));
}

/// With two images that are large enough to compress: `picture`, and `lookup`, which is read as paint is.
Export withLargeImages(const QString& target, bool isLossless) {
    QImage image(1028, 1028, QImage::Format_RGBA8888);
    image.fill(Qt::gray);
    Shot shot = Shot(Piece{cubeMesh()}).add("image").add("light_map");
    shot.wire("image.color", "bands.color").wire("light_map.row", "bands.push");
    shot.look.find("image")->set("file", writeScratch("picture.png", encodePng(image)));
    shot.look.find("light_map")
        ->set("file", writeScratch("lookup.png", encodePng(image.rgbSwapped().scaled(1032, 1032))));
    return must(makeExport(target, {.compiled = compiledOf(shot), .size = {8, 8}, .isLossless = isLossless}));
}

} // namespace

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

    void anOwnImportOfAnAtlasTakesItsLargestPart() {
        Shot shot(sceneOf({{cubeMesh(), placed({2, 0, 0}), white, "hat"}, {sphereMesh(), placed({}), white, "body"}}));
        auto atlas = std::make_shared<Scene>(*shot.scene);
        auto body = std::make_shared<Mesh>(*atlas->instances[1].mesh);
        body->material = atlas->instances[0].mesh->material;
        atlas->instances[1].mesh = body;
        atlas->materials[body->material].name = "atlas";
        shot.scene = atlas;
        assignPart(shot.look, {.object = "hat"}, addMaterialLike(shot.look, "felt", "toon"));
        const CompiledScene compiled = compiledOf(shot);
        QCOMPARE(compiled.materialOf(0).lookMaterial + compiled.materialOf(1).lookMaterial, "felttoon");
        QCOMPARE(replacementsByName(compiled, {"first", "second"})["atlas"], "second");
        VERIFY_CONTAINS(exportOf(shot, "three").files["look.js"], QRegularExpression(R"("name": ?"atlas")"));
    }

    void aSecondModelWithTheSameChainGivesNoWarning() {
        const auto exported = [](const QString& name, const QString& settings) {
            Export made =
                exportOf(Shot(Piece{cubeMesh(), placed({}), white, name}).chain("grade").set(settings), "godot");
            made.model = name;
            return made;
        };
        must(writeExport(exported("hero", "grade.saturation=0.5"), scratch("cast")));
        QVERIFY(!surveyFolder(exported("villain", "grade.saturation=0.5"), scratch("cast"))
                     .ofOthers.contains("screen.tscn"));
        QVERIFY(surveyFolder(exported("villain", "grade.saturation=0.2"), scratch("cast"))
                    .ofOthers.contains("screen.tscn"));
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

    void godotHasRoomForFourMasksThatListObjects() {
        Shot shot(Piece{cubeMesh()});
        const QStringList ids{"a", "b", "c", "d", "e"};
        for (const QString& id : ids) {
            insertIntoChain(shot.add("post_cel", id).look, id);
        }
        const auto reportWithAListIn = [&](const QString& id) {
            shot.look.find(id)->set("objects", Parts{{"piece"}});
            return exportNotes("godot", compiledOf(shot));
        };
        const QString last = activeChain(shot.look).back()->id;
        QVERIFY(reportWithAListIn(last).front().fidelity != ExportNote::Dropped);
        const CompiledScene compiled = compiledOf(shot);
        const godot::SurfaceCodes codes(compiled, planScreenInGame(compiled.look));
        QCOMPARE(codes.tables()["post_cel_5_objects"][8 * size_t(codes.of(0))], 1);
        QCOMPARE(codes.tables()["post_cel_objects"][8 * size_t(codes.of(0))], 0);

        std::ranges::for_each(ids, reportWithAListIn);
        const std::vector<ExportNote> notes = reportWithAListIn(last);
        VERIFY_CONTAINS(notes.front().text(), "dropped: " + last + ": the objects of its mask");
        QCOMPARE(std::ranges::count(notes, ExportNote::Dropped, &ExportNote::fidelity), 1);
    }

    void whatIsLookedUpIsNotCompressed() {
        const auto settingsOf = [](const Export& made, const char* image) {
            return made.starterFiles[made.starterFiles.keys().filter(image).value(0)];
        };
        const Export godot = withLargeImages("godot", false);
        VERIFY_CONTAINS(settingsOf(godot, "picture"), "compress/mode=2");
        VERIFY_CONTAINS(settingsOf(godot, "lookup"), "compress/mode=0");
        const Export unity = withLargeImages("unity", false);
        VERIFY_CONTAINS(settingsOf(unity, "picture"), "textureCompression: 2");
        VERIFY_CONTAINS(settingsOf(unity, "lookup"), "textureCompression: 0");
        const Json unreal = must(parseJson(withLargeImages("unreal", false).files["look.json"]))["textures"];
        for (const auto& [file, settings] : unreal.items()) {
            QCOMPARE(settings["compresses"].get<bool>(), file.contains("picture"));
        }
        QCOMPARE_GE(unreal.size(), 2);
    }

    void importSettingsThatAreNotLosslessAreNamed() {
        for (const auto& [target, file] :
             {std::pair<QString, QString>("godot", "sample.glb.import"), {"unity", "picture"}}) {
            const Export lossless = withLargeImages(target, true);
            QCOMPARE(surveyFolder(lossless, scratch(target)).notices(), QStringList());
            must(writeExport(withLargeImages(target, false), scratch(target)));
            const FolderSurvey found = surveyFolder(lossless, scratch(target));
            QCOMPARE(found.setOtherwise.size(), 1);
            VERIFY_CONTAINS(found.notices().join(' '), file);
            QVERIFY(QFile::remove(scratch(target + '/' + found.setOtherwise.first())));
            must(writeExport(lossless, scratch(target)));
            QCOMPARE(surveyFolder(lossless, scratch(target)).notices(), QStringList());
        }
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
