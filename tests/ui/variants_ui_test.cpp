#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/commands/variant_commands.h"

#include <QSlider>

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

    void viewportTakesTheShapeOfTheRender() {
        Studio studio;
        studio.action("Show the Render")->trigger();
        COMPARE_NEAR(double(studio.viewport.width()) / studio.viewport.height(), 16.0 / 9, 0.01);
    }
};

CELSMITH_TEST(VariantsUiTest)
#include "variants_ui_test.moc"
