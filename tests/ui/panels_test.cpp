#include "core/look/presets.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/controls/marker_strip.h"
#include "ui/panels/library.h"
#include "ui/panels/outliner.h"

#include <QInputDialog>

using namespace celsmith;

namespace {

void applyFromLibrary(Studio& studio, const QString& name) {
    auto* list = studio.child<Library>().findChild<QTreeWidget*>();
    list->setCurrentItem(list->findItems(name, Qt::MatchExactly | Qt::MatchRecursive).first());
    QTest::keyClick(list, Qt::Key_Return);
}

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
        applyFromLibrary(studio, "three-tone");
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

    void ownPresetIsSavedAndApplied() {
        QDir(userPresetFolder()).removeRecursively();
        Studio studio;
        studio.document.setValue({"key", "color"}, Color{255, 0, 0});
        onNextDialog([](QWidget* dialog) {
            qobject_cast<QInputDialog*>(dialog)->setTextValue("red sun");
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        studio.action("Light Rig")->trigger();
        applyFromLibrary(studio, "single-sun");
        QCOMPARE(studio.pixel(), "#ffffff");
        applyFromLibrary(studio, "red sun");
        QCOMPARE(studio.pixel(), "#ff0000");
        QDir(userPresetFolder()).removeRecursively();
    }
};

CELSMITH_TEST(PanelsTest)
#include "panels_test.moc"
