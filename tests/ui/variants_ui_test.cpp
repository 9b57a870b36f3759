#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/commands/variant_commands.h"
#include "ui/panels/variants_panel.h"

#include <QDockWidget>
#include <QSlider>
#include <QToolButton>

using namespace celsmith;

class VariantsUiTest : public QObject {
    Q_OBJECT

private slots:
    void nightIsAddedSwitchedBlendedComparedAndReverted() {
        Studio studio;
        const QString day = studio.pixel();
        typeIntoNextDialog("night");
        studio.action("By Night")->trigger();
        const QString night = studio.pixel();
        QCOMPARE_NE(night, day);

        auto& buttons = studio.child<VariantButtons>();
        QTest::mouseClick(buttons.widgetForAction(buttons.actions().first()), Qt::LeftButton);
        QCOMPARE(studio.pixel(), day);

        studio.press("variants", "Compare");
        QCOMPARE(studio.pixel(0.45), night);
        QCOMPARE(studio.pixel(0.55), day);
        studio.document.compare().setOn(false);
        for (QSlider* slider : studio.window.findChildren<QSlider*>()) {
            if (slider->accessibleName() == "Blend") {
                QTest::keyClick(slider, Qt::Key_End);
            }
        }
        QCOMPARE(studio.pixel(), night);

        QTest::mouseClick(buttons.widgetForAction(buttons.actions().last()), Qt::LeftButton);
        QTRY_VERIFY(studio.button("variants", "Revert key: Intensity"));
        studio.press("variants", "Revert key: Intensity");
        QCOMPARE(studio.look().find("key")->number("intensity"), 1);
        studio.document.undoStack().undo();
        QCOMPARE(studio.pixel(), night);
    }

    void blendIsKeptWithoutWhatElseIsPreviewed() {
        Studio studio;
        typeIntoNextDialog("dim");
        studio.action("Like This One")->trigger();
        studio.document.setValue({"key", "intensity"}, 0.5);
        QAbstractButton* keep = studio.button("variants", "Keep as a Variant…");
        studio.child<VariantsPanel>().findChild<QSlider*>()->setValue(50);
        studio.document.setPreview([](Look& look) { look.find("model")->values["tint"] = Color{255, 0, 255}; });
        typeIntoNextDialog("between");
        QTest::mouseClick(keep, Qt::LeftButton);
        QCOMPARE(studio.look().find("key")->number("intensity"), 0.75);
        QCOMPARE(studio.look().find("model")->get<Color>("tint").hex(), "#ffffff");
        QVERIFY(!studio.document.isPreviewing());
    }

    void viewportTakesTheShapeOfTheRender() {
        Studio studio;
        studio.action("Show the Render")->trigger();
        COMPARE_NEAR(double(studio.viewport.width()) / studio.viewport.height(), 16.0 / 9, 0.01);
    }

    void everyButtonFitsOnASmallScreen() {
        Studio studio;
        studio.document.reset(must(findLook("cel")), studio.document.subject(), {});
        auto& variants = studio.child<VariantButtons>();
        QCOMPARE(variants.actions().size(), 3);
        const int width = studio.viewport.width();
        studio.press("library", "Light rigs");
        studio.settle();
        QCOMPARE(studio.viewport.width(), width);
        for (const QToolBar* bar :
             {static_cast<QToolBar*>(&variants), qobject_cast<QToolBar*>(variants.parentWidget())}) {
            for (QAction* action : bar->actions()) {
                QTRY_VERIFY2(bar->widgetForAction(action)->isVisible(), qPrintable(action->text()));
                QVERIFY(bar->widgetForAction(action)->height() >= bar->widgetForAction(action)->sizeHint().height());
            }
        }
    }
};

CELSMITH_TEST(VariantsUiTest)
#include "variants_ui_test.moc"
