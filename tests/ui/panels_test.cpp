#include "core/base/files.h"
#include "core/import/texture_search.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/controls/marker_strip.h"
#include "ui/panels/outliner.h"

#include <QApplication>
#include <QLineEdit>
#include <QTabBar>

using namespace celsmith;

namespace {

void clickOutliner(Studio& studio, const Part& part, Outliner::Column column) {
    auto& outliner = studio.child<Outliner>();
    const QModelIndex index = outliner.indexFromItem(outliner.rowOf(part), column);
    outliner.scrollTo(index);
    QTest::mouseClick(outliner.viewport(), Qt::LeftButton, {}, outliner.visualRect(index).center());
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void inspectorTakesHexAndTypedNumbers() {
        Studio studio;
        studio.document.select("toon", {"bands"});
        QTest::mouseClick(studio.control("bands", "shade"), Qt::LeftButton);
        typeIntoPopup("6070A0");
        QTest::mouseClick(studio.control("bands", "threshold"), Qt::LeftButton);
        typeIntoPopup("0,95");
        QCOMPARE(studio.pixel(), "#6070a0");
        QCOMPARE(studio.document.undoStack().count(), 2);
        QTest::mouseClick(studio.control("bands", "combine"), Qt::LeftButton);
        chooseFromMenu("Merge");
        QCOMPARE(studio.look().find("bands")->get<QString>("combine"), "merge");
    }

    void rampEditorAddsMovesAndRemovesStops() {
        Studio studio;
        studio.document.applyPreset({}, must(findPreset("three-tone")));
        studio.document.select("toon", {"ramp"});
        auto* strip = studio.control("ramp", "stop_color")->parent()->findChild<MarkerStrip*>();
        drag(strip, strip->pointAt(0.95), strip->pointAt(0.78));
        QCOMPARE(studio.look().find("ramp")->get<Ramp>("stops").size(), 4);
        QTest::mouseClick(studio.control("ramp", "stop_color"), Qt::LeftButton);
        typeIntoPopup("#f00");
        QCOMPARE(studio.pixel(), "#ff0000");
        QTest::keyClick(strip, Qt::Key_Delete);
        QCOMPARE(studio.pixel(), "#ffffff");
    }

    void outlinerHidesAndAssigns() {
        Studio studio;
        clickOutliner(studio, {.material = "right"}, Outliner::MaterialColumn);
        chooseFromMenu("New Material");
        studio.document.setValue({"model_2", "tint"}, Color{0, 0, 255});
        QCOMPARE(studio.pixel(0.7), "#0000ff");
        QCOMPARE(studio.pixel(), "#ffffff");
        clickOutliner(studio, {.object = "Left"}, Outliner::MaterialColumn);
        chooseFromMenu("right");
        QCOMPARE(studio.pixel(), "#0000ff");
        clickOutliner(studio, {.object = "Left"}, Outliner::ShownColumn);
        QCOMPARE(studio.pixel(), "#50545c");
    }

    void severalMaterialsAreEditedAtOnce() {
        Studio studio;
        studio.document.edit({},
                             [](Look& look) { assignPart(look, {"right"}, addMaterialLike(look, "right", "toon")); });
        studio.document.select({}, {"toon", "right"});
        QTest::mouseClick(studio.control("model", "tint"), Qt::LeftButton);
        typeIntoPopup("#00f");
        QCOMPARE(studio.pixel() + studio.pixel(0.7), "#0000ff#0000ff");
    }

    void colourPickerThatIsLeftChangesNothing() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            assignPart(look, {"right"}, addMaterialLike(look, "right", "toon"));
            look.find("model_2")->values["tint"] = Color{0, 0, 255};
        });
        studio.document.select({}, {"toon", "right"});
        const Look before = studio.look();
        for (const auto& [typed, key] :
             {std::pair("", Qt::Key_Return), {"#f00", Qt::Key_Escape}, {"#f00x", Qt::Key_Return}}) {
            QTest::mouseClick(studio.control("model", "tint"), Qt::LeftButton);
            auto* field = QApplication::activePopupWidget()->findChild<QLineEdit*>();
            QTest::keyClicks(field, typed);
            QTest::keyClick(field, key);
            QVERIFY(!QApplication::activePopupWidget());
            QVERIFY2(studio.look() == before, typed);
            QCOMPARE(studio.document.undoStack().count(), 1);
        }
    }

    void pickedPartGoesWithItsModel() {
        Studio studio;
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        studio.document.setValue({"hull", "width"}, 9.0);
        QCOMPARE(studio.document.pickedPart()->object, "Left");
        studio.window.files().open(writeScratch("other.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        studio.settle();
        QVERIFY(!studio.document.pickedPart());
    }

    void oneValueIsOverriddenForOnePart() {
        Studio studio;
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {},
                          {studio.viewport.width() * 7 / 10, studio.viewport.height() / 2});
        rightClick(studio.control("bands", "shade"));
        chooseFromMenu("Override for material \"right\" of object \"Right\"");
        QTest::mouseClick(studio.control("bands_2", "shade"), Qt::LeftButton);
        typeIntoPopup("#f00");
        studio.document.setValue({"bands", "shade"}, Color{0, 0, 255});
        studio.document.setValue({"bands", "threshold"}, 1.0);
        QCOMPARE(studio.pixel() + studio.pixel(0.7), "#0000ff#ff0000");
        rightClick(studio.control("bands_2", "shade"));
        chooseFromMenu("Follow toon Again");
        QCOMPARE(studio.pixel(0.7), "#0000ff");
    }

    void panelsKeepTheirKeysWhicheverIsInFront() {
        Studio studio;
        QCOMPARE(studio.action("Library Panel")->shortcut(), Qt::Key_F2);
        QCOMPARE(studio.action("Lights Panel")->shortcut(), Qt::Key_F4);
        QCOMPARE(studio.action("Shot Panel")->shortcut(), Qt::Key_F10);
    }

    void unusedTexturesAreOffered() {
        writeScratch("spare/textures/mask.png",
                     encodePng(paintedTexture([](glm::vec2) { return Qt::red; }).image->pixels));
        Studio studio(writeScratch("spare/a.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"));
        studio.document.select({}, {"background"});
        QTest::mouseClick(studio.control("background", "file"), Qt::LeftButton);
        chooseFromMenu("mask.png");
        QCOMPARE(studio.pixel(0.02, 0.02), "#ff0000");
    }

    void commandSearchRunsCommandsAndFindsNodes() {
        Studio studio;
        for (const char* query : {"orthogr", "hull"}) {
            QTest::keyClick(&studio.viewport, Qt::Key_K, Qt::ControlModifier);
            typeIntoPopup(query);
            QTRY_VERIFY(studio.window.isActiveWindow());
        }
        QVERIFY(studio.document.camera().isOrthographic());
        QCOMPARE(studio.document.selection(), QStringList("hull"));
    }

    void everyTabStopHasAName() {
        Studio studio;
        studio.document.select("toon");
        QCoreApplication::processEvents();
        QSet<const QWidget*> reached;
        for (QWidget* widget = studio.window.nextInFocusChain(); widget != &studio.window;
             widget = widget->nextInFocusChain()) {
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy() &&
                !qobject_cast<QTabBar*>(widget)) {
                const QString name = widget->accessibleName() + widget->property("text").toString();
                QVERIFY2(!name.isEmpty() || !widget->parentWidget()->accessibleName().isEmpty(),
                         widget->metaObject()->className());
                reached << widget;
            }
        }
        QVERIFY(reached.contains(&studio.viewport) && reached.contains(&studio.canvas) &&
                reached.contains(studio.control("bands", "shade")));
    }
};

CELSMITH_TEST(PanelsTest)
#include "panels_test.moc"
