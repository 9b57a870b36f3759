#include "core/look/edit/editing.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/viewport/brush_bar.h"
#include "ui/viewport/handles.h"

#include <QComboBox>
#include <QPointingDevice>
#include <QSignalSpy>
#include <QTabletEvent>

using namespace celsmith;

namespace {

QPoint at(const Studio& studio, int right, int down) {
    return studio.viewport.rect().center() + QPoint(right, down);
}

QString colorAt(Studio& studio, int right) {
    return studio.pixel(0.5 + double(right) / studio.viewport.width());
}

void pressInBar(Studio& studio, const QString& text) {
    auto& bar = studio.child<BrushBar>();
    for (QAction* action : bar.actions()) {
        if (action->text() == text && action->isVisible()) {
            QTest::mouseClick(bar.widgetForAction(action), Qt::LeftButton);
        }
    }
}

} // namespace

class BrushTest : public QObject {
    Q_OBJECT

private slots:
    void maskOverPaintReportsNoLoss() {
        Studio studio;
        studio.action("Brush")->trigger();
        studio.settle();
        drag(&studio.viewport, at(studio, -60, -30), at(studio, -60, 30));
        studio.action("Brush")->trigger();
        studio.press("masks", "Pick");
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        QTRY_VERIFY(studio.document.isPreviewing());
        studio.settle();
        QVERIFY(studio.document.problems().isEmpty());
    }

    void aMirroredStrokeIsOneUndoStepAndCanBeErased() {
        Studio studio;
        QCOMPARE(studio.pixel(), "#ffffff");
        studio.action("Brush")->trigger();
        pressInBar(studio, "Shade");
        pressInBar(studio, "Mirror");
        studio.settle();
        const Camera camera = studio.document.camera();
        const int steps = studio.document.undoStack().count();
        drag(&studio.viewport, at(studio, -60, -30), at(studio, -60, 30));
        QCOMPARE(colorAt(studio, -60) + colorAt(studio, 0) + colorAt(studio, 60), "#8f8fb8#ffffff#8f8fb8");
        QCOMPARE(studio.document.undoStack().count(), steps + 1);
        QVERIFY(studio.document.camera() == camera);

        pressInBar(studio, "Erase");
        pressInBar(studio, "Mirror");
        drag(&studio.viewport, at(studio, 60, -30), at(studio, 60, 30));
        QCOMPARE(colorAt(studio, -60) + colorAt(studio, 60), "#8f8fb8#ffffff");
        studio.document.undoStack().undo();
        studio.document.undoStack().undo();
        QCOMPARE(colorAt(studio, -60), "#ffffff");
        QVERIFY(!studio.look().find("paint_push"));
    }

    void aLightPenMakesASmallerDab() {
        Studio studio;
        studio.action("Brush")->trigger();
        studio.settle();
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                                  QInputDevice::Capability::Pressure, 1, 1);
        QTabletEvent touch(QEvent::TabletPress, &pen, at(studio, 0, 0), {}, 0.25, 0, 0, 0, 0, 0, {}, Qt::LeftButton,
                           Qt::LeftButton);
        QApplication::sendEvent(&studio.viewport, &touch);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        const Strokes& strokes = studio.look().find("paint_push")->get<Strokes>("strokes");
        QCOMPARE(strokes.size(), 2);
        COMPARE_NEAR(strokes[1].dabs[0].radius / strokes[0].dabs[0].radius, 0.475, 1e-3);
        QCOMPARE(strokes[1].dabs[0].strength, 0.5);
    }

    void anyNumberCanBePainted() {
        Studio studio;
        studio.document.select("toon", {"bands"});
        studio.settle();
        rightClick(studio.control("bands", "threshold"));
        chooseFromMenu("Paint on the Model");
        studio.settle();
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        QCOMPARE(colorAt(studio, 0) + colorAt(studio, 60), "#8f8fb8#ffffff");
    }

    void theInputToPaintGoesWithItsNodeOrItsLook() {
        Studio studio;
        const Brush::Settings& brush = studio.document.brush().settings();
        for (const bool replacesLook : {true, false}) {
            studio.document.select("toon", {"bands"});
            studio.settle();
            rightClick(studio.control("bands", "threshold"));
            chooseFromMenu("Paint on the Model");
            studio.document.setValue({"hull", "width"}, 9.0);
            QVERIFY(brush.isOn);
            if (replacesLook) {
                studio.document.reset(studio.look(), studio.document.subject(), {});
            } else {
                studio.window.activateWindow();
                studio.canvas.setFocus();
                QTRY_VERIFY(studio.canvas.hasFocus());
                QTest::keyClick(&studio.canvas, Qt::Key_Delete);
                QVERIFY(!studio.look().find("bands"));
            }
            QVERIFY(!brush.isOn && std::holds_alternative<PaintUse>(brush.target));
        }
    }

    void theRingStaysAndThePictureKeepsItsPlace() {
        Studio studio;
        const auto place = [&] { return QRect(studio.viewport.mapToGlobal(QPoint()), studio.viewport.size()); };
        const QRect before = place();
        studio.action("Brush")->trigger();
        studio.settle();
        QCOMPARE(place(), before);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        QCOMPARE(studio.viewport.cursor().shape(), Qt::BitmapCursor);
        studio.action("Compare")->trigger();
        QCOMPARE(studio.viewport.findChild<QLabel*>("before")->y(), studio.child<BrushBar>().height() + 10);
        studio.action("Brush")->trigger();
        QCOMPARE(studio.viewport.findChild<QLabel*>("before")->y(), 10);
        QCOMPARE(studio.viewport.cursor().shape(), Qt::ArrowCursor);
    }

    void paintIsRefusedWhereALookHasNoRoomForItsNode() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            Node spare = *look.find("model");
            while (look.nodes.size() < mostNodes) {
                spare.id = QString("spare_%1").arg(look.nodes.size());
                look.nodes.push_back(spare);
            }
        });
        studio.action("Brush")->trigger();
        studio.settle();
        const QSignalSpy refusals(&studio.document, &Document::refused);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        QCOMPARE(refusals.size(), 1);
        QCOMPARE(studio.look().nodes.size(), mostNodes);
    }

    void aShapeIsPlacedAndKeyedByItsHandles() {
        Studio studio;
        studio.action("Brush")->trigger();
        auto* targets = studio.child<BrushBar>().findChild<QComboBox*>();
        QTest::keyClicks(targets, "Place a s");
        studio.settle();
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at(studio, 0, 0));
        QCOMPARE(colorAt(studio, 0), "#8f8fb8");
        const double first = studio.look().find("key")->number("azimuth");
        studio.document.setValue({"key", "azimuth"}, -30.0);
        studio.settle();
        const QPoint handle = studio.child<Handles>().dots().front().onScreen.toPoint();
        drag(&studio.viewport, handle, handle + QPoint(70, 0));
        QCOMPARE(colorAt(studio, 0) + colorAt(studio, 70), "#ffffff#8f8fb8");
        studio.document.setValue({"key", "azimuth"}, first);
        QCOMPARE(colorAt(studio, 0) + colorAt(studio, 70), "#8f8fb8#ffffff");
    }
};

CELSMITH_TEST(BrushTest)
#include "brush_test.moc"
