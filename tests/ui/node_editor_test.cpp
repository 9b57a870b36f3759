#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <QSignalSpy>

using namespace celsmith;

class NodeEditorTest : public QObject {
    Q_OBJECT

private slots:
    void addWireAndBypass() {
        Studio studio;
        QTest::mouseDClick(&studio.canvas, Qt::LeftButton, {}, studio.header("toon"));
        QCOMPARE(studio.document.canvas(), "toon");
        QTest::mouseRelease(&studio.canvas, Qt::LeftButton);
        studio.action("Add Node")->trigger();
        typeIntoPopup("mix");
        studio.action("Arrange")->trigger();
        studio.document.setValue({"mix", "a"}, Color{255, 0, 0});
        QCOMPARE(studio.pixel(), "#ffffff");
        drag(&studio.canvas, studio.socket("mix", "color", true), studio.socket("surface", "color", false));
        QCOMPARE(studio.pixel(), "#bc0000");

        QTest::mouseClick(&studio.canvas, Qt::LeftButton, {}, studio.header("mix"));
        QTest::keyClick(&studio.canvas, Qt::Key_M);
        QCOMPARE(studio.pixel(), "#ff0000");
        drag(&studio.canvas, studio.socket("surface", "color", false), {5, 5});
        QCOMPARE(studio.pixel(), "#ffffff");
    }

    void refusesWrongTypesAndCycles() {
        Studio studio;
        studio.document.select("toon");
        const QSignalSpy refusals(&studio.document, &Document::refused);
        drag(&studio.canvas, studio.socket("hull", "hull", true), studio.socket("bands", "shade", false));
        drag(&studio.canvas, studio.socket("bands", "lit", true), studio.socket("bands", "threshold", false));
        QCOMPARE(refusals.size(), 2);
        VERIFY_CONTAINS(refusals[0][0].toString(), "takes a color");
        VERIFY_CONTAINS(refusals[1][0].toString(), "loop");
        QVERIFY(!studio.document.isModified());
    }

    void newLightJoinsTheRig() {
        Studio studio;
        studio.document.setValue({"key", "intensity"}, 0.0);
        QCOMPARE(studio.pixel(), "#000000");
        studio.action("Add Node")->trigger();
        typeIntoPopup("sun");
        QCOMPARE(studio.pixel(), "#ffffff");
    }

    void boxSelectMoveDuplicateDeleteAndUndo() {
        Studio studio;
        studio.document.select("toon");
        const Look start = studio.look();
        drag(&studio.canvas, {1, 1}, studio.canvas.rect().bottomRight());
        QCOMPARE(studio.document.selection().size(), 4);
        drag(&studio.canvas, studio.header("hull"), studio.header("hull") + QPoint(30, 0));
        QCOMPARE_GE(studio.look().find("bands")->position.x(), start.find("bands")->position.x() + 30);
        QTest::keyClick(&studio.canvas, Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(studio.look().nodes.size(), start.nodes.size() + 3);
        QTest::keyClick(&studio.canvas, Qt::Key_Delete);
        QCOMPARE(studio.look().nodes.size(), start.nodes.size());
        const Look end = studio.look();

        QCOMPARE(studio.document.undoStack().count(), 3);
        for (int i = 0; i < 3; ++i) {
            QTest::keyClick(&studio.canvas, Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(studio.look() == start);
        for (int i = 0; i < 3; ++i) {
            QTest::keyClick(&studio.canvas, Qt::Key_Y, Qt::ControlModifier);
        }
        QVERIFY(studio.look() == end);
    }

    void inlineSliderIsOneUndoStepAndBakesNothing() {
        Studio studio;
        studio.document.select("toon");
        const int baked = studio.viewport.baker().bakeCount();
        const QRectF row = studio.canvas.boxes().find("bands")->row("threshold", false)->control();
        drag(&studio.canvas, studio.canvas.toWidget(row.center()),
             studio.canvas.toWidget(row.topRight()) + QPoint(20, 0));
        QCOMPARE(studio.look().find("bands")->number("threshold"), 1);
        QCOMPARE(studio.pixel(), "#8f8fb8");
        QCOMPARE(studio.document.undoStack().count(), 1);
        QCOMPARE(studio.viewport.baker().bakeCount(), baked);
    }
};

CELSMITH_TEST(NodeEditorTest)
#include "node_editor_test.moc"
