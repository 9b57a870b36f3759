#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/panels/compare_panel.h"
#include "ui/panels/mask_panel.h"
#include "ui/panels/reference_view.h"

#include <QComboBox>

using namespace celsmith;

namespace {

/// Orange on the left, and violet on the right.
QString conceptArt() {
    return writeScratch("art.png", encodePng(paintedTexture([](glm::vec2 uv) {
                                                 return QColor(uv.x < 0.5f ? 0xe08030 : 0x503070);
                                             }).image->pixels));
}

void chooseIn(Studio& studio, const QString& name, const QString& text) {
    studio.button("compare", "Take Snapshot");
    QTest::qWait(200);
    for (QComboBox* box : studio.child<ComparePanel>().findChildren<QComboBox*>()) {
        if (box->accessibleName().startsWith(name)) {
            QTest::keyClicks(box, text);
        }
    }
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void snapshotIsComparedRevertedRestoredAndSaved() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        studio.press("compare", "Take Snapshot");
        studio.document.setValue({"model", "tint"}, Color{0, 0, 255});
        studio.document.setValue({"hull", "width"}, 9.0);
        chooseIn(studio, "First", "S");
        QCOMPARE(studio.pixel(0.45) + studio.pixel(0.55), "#ff0000#0000ff");
        chooseIn(studio, "How", "D");
        QCOMPARE(studio.pixel(), "#ff00ff");
        QTest::keyPress(&studio.viewport, Qt::Key_X);
        QCOMPARE(studio.pixel(0.7), "#ff0000");
        QTest::keyRelease(&studio.viewport, Qt::Key_X);
        QCOMPARE(studio.pixel(), "#ff00ff");

        studio.press("compare", "Revert toon › model: Tint");
        QCOMPARE(studio.pixel(), "#000000");
        QCOMPARE(studio.look().find("hull")->number("width"), 9);
        auto* tiles = studio.child<ComparePanel>().findChild<QListWidget*>();
        tiles->setCurrentRow(0);
        QTest::keyClick(tiles, Qt::Key_Return);
        QCOMPARE(studio.look().find("hull")->number("width"), 3);
        must(studio.document.save(scratch("kept.look.json")));
        QCOMPARE(printLook(*must(loadLook(scratch("kept.look.json"))).snapshots.at(0).look, {}),
                 printLook(*studio.look().snapshots.at(0).look, {}));
    }

    void savedLookOtherFileAndImageCanBeASide() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{0, 255, 0});
        must(studio.document.save(scratch("green.look.json")));
        studio.document.setValue({"model", "tint"}, Color{0, 0, 255});
        chooseIn(studio, "First", "Last");
        QCOMPARE(studio.pixel(0.45), "#00ff00");
        studio.window.files().open(conceptArt());
        studio.press("colors", "Compare");
        QCOMPARE(studio.pixel(0.45) + studio.pixel(0.55), "#e08030#0000ff");
        chooseNextFile(scratch("green.look.json"));
        chooseIn(studio, "Second", "An");
        QCOMPARE(studio.pixel(0.55), "#00ff00");
    }

    void pickedTonesShowExactlyUnderAnyRig() {
        Studio studio;
        studio.document.reset(must(findLook("basic")), sceneOf({{sphereMesh()}}), {});
        studio.document.applyPreset({}, must(findPreset("sunset")));
        studio.settle();
        studio.window.files().open(conceptArt());
        auto& art = studio.child<ReferenceView>();
        QTRY_VERIFY(art.hasImage());
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        QCOMPARE(studio.document.canvas(), "toon");
        QVERIFY2(!art.visibleRegion().isEmpty(), "The inspector has covered the panel.");
        studio.press("colors", "Pick Lit");
        QTest::mouseClick(&art, Qt::LeftButton, {}, art.rect().center() - QPoint(40, 0));
        studio.press("colors", "Pick Shade");
        QTest::mouseClick(&art, Qt::LeftButton, {}, art.rect().center() + QPoint(40, 0));
        const double side = 0.4 * studio.viewport.height() / studio.viewport.width();
        QCOMPARE(studio.pixel(0.5 + side) + studio.pixel(0.5 - side), "#e08030#503070");
    }

    void paletteColourIsSharedAndPickedFromTheViewport() {
        Studio studio;
        studio.document.edit({},
                             [](Look& look) { assignPart(look, {"right"}, addMaterialLike(look, "right", "toon")); });
        studio.document.select("toon");
        typeIntoNextDialog("coat");
        rightClick(studio.control("model", "tint"));
        chooseFromMenu("Add to Palette…");
        studio.document.select("right");
        rightClick(studio.control("model_2", "tint"));
        chooseFromMenu("Link to coat");
        studio.button("colors", "Remove coat");
        QTest::mouseClick(studio.control("palette", "coat"), Qt::LeftButton);
        QApplication::activePopupWidget()->findChild<QToolButton*>()->click();
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, {3, 3});
        QCOMPARE(studio.look().find("model_2")->get<Color>("tint").hex() +
                     studio.look().find("model")->get<Color>("tint").hex(),
                 "#50545c#50545c");
        QCOMPARE(printLook(studio.look(), {}).count("\"@coat\""), 2);
    }

    void offeredNamesReplaceNothing() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            look.palette["Colour 2"] = Color{255, 0, 0};
            look.bookmarks["View 2"] = Camera();
        });
        const auto accept = [](QWidget* dialog) { qobject_cast<QDialog*>(dialog)->accept(); };
        studio.press("colors", "Pick a New Colour");
        onNextDialog(accept);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        QCOMPARE(studio.look().palette.keys(), QStringList({"Colour 2", "Colour 3"}));
        onNextDialog(accept);
        studio.action("Add Bookmark")->trigger();
        QCOMPARE(studio.look().bookmarks.keys(), QStringList({"View 2", "View 3"}));
    }

    void maskIsSavedThoughTheModelReloadsMeanwhile() {
        Studio studio;
        studio.press("masks", "Pick");
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        QAbstractButton* save = studio.button("masks", "Save PNG…");
        onNextDialog([&](QWidget*) {
            studio.document.reloadScene(must(importModel(scratch("card.obj"))));
            chooseNextFile(scratch("late"));
        });
        QTest::mouseClick(save, Qt::LeftButton);
        QCOMPARE(studio.look().find("image")->get<QString>("file"), scratch("late.png"));
        QVERIFY(!QImage(scratch("late.png")).isNull());
    }

    void maskOfAPickedColourGlowsInTheDark() {
        Studio studio;
        Look look = studio.look();
        look.find("key")->values["intensity"] = 0.0;
        const ModelMaterial atlas{.baseColor = glm::vec4(1), .baseMap = paintedTexture([](glm::vec2 uv) {
                                                                 return QColor(uv.x < 0.5f ? Qt::red : Qt::white);
                                                             })};
        studio.document.reset(look, sceneOf({{cardMesh(), placed({}), atlas, "walls"}}), {});
        studio.button("masks", "Pick");
        studio.child<MaskPanel>().findChild<QComboBox*>()->setCurrentText("Colours");
        studio.press("masks", "Pick");
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, studio.viewport.rect().center() - QPoint(40, 0));
        QAbstractButton* save = studio.button("masks", "Make Glow…");
        chooseNextFile(scratch("signs"));
        QTest::mouseClick(save, Qt::LeftButton);
        QCOMPARE(studio.pixel(0.45) + studio.pixel(0.55), "#ff0000#000000");
        QCOMPARE(QImage(scratch("signs.png")).pixel(10, 10), 0xffffffff);
    }

    void maskOfAPieceLeavesItsNeighbourBlack() {
        Mesh two = cardMesh();
        for (Vertex& vertex : two.vertices) {
            vertex.uv0.x /= 2;
        }
        for (Vertex vertex : cardMesh().vertices) {
            vertex.position.x += 3;
            vertex.uv0.x = 0.5f + vertex.uv0.x / 2;
            two.vertices.push_back(vertex);
        }
        two.indices.append_range(std::array{4U, 5U, 6U, 4U, 6U, 7U});
        const auto scene = sceneOf({{two}});
        const QImage mask =
            paintMask({{"piece"}, {partAt(*scene, {scene->instances.data(), 2}, PartKind::Piece)}}, *scene);
        QCOMPARE(mask.pixel(500, 500), 0xff000000);
        QCOMPARE(mask.pixel(520, 500), 0xffffffff);
    }

    void aWholePictureIsMatchedAndCanBeCorrected() {
        Studio studio;
        studio.window.files().open(conceptArt());
        QTRY_VERIFY(studio.child<ReferenceView>().hasImage());
        const QString before = studio.pixel();
        for (const bool isKept : {false, true}) {
            studio.press("colors", "Match the Whole Picture…");
            QWidget* dialog = QApplication::activeModalWidget();
            QTRY_VERIFY(dialog->findChild<QComboBox*>());
            QCOMPARE(dialog->findChild<QComboBox*>()->currentText(), "#e08030  #503070");
            dialog->findChild<QComboBox*>()->setCurrentIndex(int(isKept));
            qobject_cast<QDialog*>(dialog)->accept();
            QCOMPARE(studio.pixel(), isKept ? "#e08030" : before);
        }
    }
};

CELSMITH_TEST(CompareTest)
#include "compare_test.moc"
