#include "core/look/presets/library.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/commands/view_menu.h"
#include "ui/controls/marker_strip.h"
#include "ui/panels/outliner.h"

#include <QLabel>

using namespace celsmith;

class ScreenToolsTest : public QObject {
    Q_OBJECT

private slots:
    void screenNodesJoinTheChainInOrder() {
        Studio studio;
        for (const char* name : {"grade", "ink lines", "fog", "two-tone"}) {
            studio.action("Add Node")->trigger();
            typeIntoPopup(name);
        }
        QStringList ids;
        std::ranges::transform(studio.look().screenChain(), std::back_inserter(ids), &Node::id);
        QCOMPARE(ids.join(' '), "scene post_cel ink fog grade");
    }

    void maskIsTickedInTheOutliner() {
        Studio studio;
        studio.document.applyPreset("", must(findLook("post-darkness")));
        studio.document.setValue({"cel", "light_tint"}, Color{255, 0, 0});
        studio.document.select({}, {"cel"});
        QCOMPARE(studio.pixel(), "#ff0000");
        auto& outliner = studio.child<Outliner>();
        outliner.setCurrentItem(outliner.rowOf({.object = "Right"}));
        QTest::keyClick(&outliner, Qt::Key_Space);
        QCOMPARE(studio.pixel(0.7), "#ff0000");
        QCOMPARE(QColor(studio.pixel()).saturation(), 0);
        studio.document.undoStack().undo();
        QCOMPARE(outliner.rowOf({.object = "Right"})->checkState(0), Qt::Unchecked);
    }

    void bandsFitTheLightInView() {
        Studio studio(":/resources/sample/sample.glb");
        studio.document.applyPreset("", must(findLook("post-bands")));
        studio.document.setValue({"key", "intensity"}, 6.0);
        studio.document.select({}, {"cel"});
        studio.settle();
        const auto bands = [&] { return studio.look().find("cel")->get<Bands>("bands"); };
        QTest::mouseClick(studio.control("cel", "fit"), Qt::LeftButton);
        COMPARE_NEAR(bands().front().threshold, 6.25 * 1.05, 0.05);
        COMPARE_NEAR(bands().back().threshold, 0.25 + (6.25 * 1.05 - 0.25) / 8, 0.05);
        auto* strip = studio.control("cel", "fit")->parent()->findChild<MarkerStrip*>();
        QTest::mouseClick(strip, Qt::LeftButton, {}, strip->pointAt(0.02));
        QCOMPARE(bands().size(), 9);
    }

    void oneThresholdFitsBetweenLightAndShade() { QCOMPARE(fitThreshold({0.2f, 0.2f, 0.3f, 3, 3.1f, 3.3f}), 1.65); }

    void hoveringReadsColourAndLight() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 128, 0});
        studio.document.setValue({"key", "azimuth"}, 0.0);
        studio.document.setValue({"key", "elevation"}, 60.0);
        QTest::mouseMove(studio.window.windowHandle(),
                         studio.viewport.mapTo(&studio.window, studio.viewport.rect().center()));
        QTRY_VERIFY_WITH_TIMEOUT(studio.window.findChild<QLabel*>("readout")->text().endsWith("#ff8000 · light 0.50"),
                                 60'000);
    }

    void viewMenuAndViewAlone() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        studio.child<ViewMenu>().popup({});
        chooseFromMenu("Shadow");
        QCOMPARE(studio.pixel(), "#ffffff");
        studio.document.select("toon", {"bands"});
        studio.canvas.setFocus();
        for (const char* expected : {"#ff0000", "#ffffff", "#ff0000"}) {
            QTest::keyClick(&studio.canvas, Qt::Key_V);
            QCOMPARE(studio.pixel(), expected);
        }
        QCOMPARE(studio.document.view(), "final");
    }
};

CELSMITH_TEST(ScreenToolsTest)
#include "screen_tools_test.moc"
