#include "core/import/import.h"
#include "core/look/layout.h"
#include "core/shot/shot_pose.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/panels/shot_panel.h"
#include "ui/panels/timeline.h"
#include "ui/viewport/handles.h"
#include "ui/viewport/view_geometry.h"

#include <QComboBox>
#include <QDockWidget>
#include <QListWidget>
#include <QScrollBar>
#include <QSlider>
#include <QWheelEvent>

using namespace celsmith;

namespace {

void addTriangle(Studio& studio) {
    answerNext(QMessageBox::Yes);
    studio.window.files().take(writeScratch("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    studio.settle();
}

} // namespace

class ShotToolsTest : public QObject {
    Q_OBJECT

private slots:
    void modelIsAddedMovedDuplicatedSavedAndRemoved() {
        Studio studio;
        addTriangle(studio);
        QCOMPARE(studio.document.scene()->triangleCount(), 5);
        QCOMPARE(studio.document.handledModel(), "sail");
        const auto position = [&] { return studio.look().findModel("sail")->setup.get<glm::dvec3>("position"); };
        QCOMPARE_GE(position().x, studio.document.subject()->bounds.high.x - 1e-3);

        studio.document.setValue({"model:sail", "position"}, glm::dvec3(0));
        const auto& handles = studio.child<Handles>();
        const QPoint from = handles.dots().front().onScreen.toPoint();
        drag(&studio.viewport, from, from + QPoint(-80, 0));
        COMPARE_NEAR(QLineF(handles.dots().front().onScreen, from + QPoint(-80, 0)).length(), 0, 1.5);
        QCOMPARE(position().y, 0);

        QVERIFY(studio.window.findChild<QWidget*>("position_x"));
        studio.press("shot", "Copy");
        QCOMPARE(studio.document.scene()->triangleCount(), 6);
        must(studio.document.save(scratch("set.look.json")));
        studio.press("shot", "Remove");
        QCOMPARE(studio.document.scene()->triangleCount(), 5);
        studio.document.undoStack().undo();
        QCOMPARE(studio.document.scene()->triangleCount(), 6);

        studio.window.files().open(scratch("set.look.json"));
        QTRY_COMPARE(studio.document.undoStack().count(), 0);
        QTRY_COMPARE(studio.document.scene()->triangleCount(), 6);
    }

    void modelIsListedByItsOwnName() {
        Studio studio(writeScratch("salt&pepper.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        QVERIFY(studio.button("shot", "salt&&pepper (subject)"));
    }

    void scrollingThePanelEditsNothingAndItsPlaceIsKept() {
        Studio studio(sampleModelPath);
        studio.button("shot", "Copy");
        auto& panel = studio.child<ShotPanel>();
        QScrollBar& scroll = *panel.verticalScrollBar();
        QTRY_VERIFY(scroll.maximum() > 50);
        const Look before = studio.document.posedLook();
        for (QComboBox* list : panel.widget()->findChildren<QComboBox*>()) {
            QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(list, &wheel);
            QVERIFY2(!wheel.isAccepted(), "The panel would not scroll.");
        }
        QVERIFY(studio.document.posedLook() == before);

        scroll.setValue(50);
        const QWidget* page = panel.widget();
        studio.document.play({}, "celsmith_wave");
        QVERIFY(panel.widget() != page);
        QTRY_COMPARE(panel.widget()->minimumHeight(), 0);
        studio.settle();
        QCOMPARE(scroll.value(), 50);
    }

    void aClickOnTheTimelineGoesThere() {
        Studio studio(sampleModelPath);
        studio.document.setMoment("celsmith_walk", 0);
        auto* scrubber = studio.child<Timeline>().findChild<QSlider*>();
        QTest::mouseClick(scrubber, Qt::LeftButton, {}, {scrubber->width() * 3 / 4, scrubber->height() / 2});
        COMPARE_NEAR(studio.document.time() * 1000 / scrubber->maximum(), 0.75, 0.03);
    }

    void modelStandsOnTheClickedSurface() {
        Studio studio;
        addTriangle(studio);
        studio.press("shot", "Stand on a Surface…");
        const QPoint at = studio.viewport.rect().center() + QPoint(-40, 30);
        const glm::vec3 surface = ViewGeometry(studio.document, studio.viewport).surfaceAt(at).value_or(Hit()).position;
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at);
        COMPARE_PLACE(glm::vec3(studio.look().findModel("sail")->setup.get<glm::dvec3>("position")), surface);
    }

    void wheelAndOrbitHoldWhatIsUnderThePointer() {
        Studio studio;
        const QPoint at = studio.viewport.rect().center() + QPoint(70, -50);
        const ViewGeometry geometry(studio.document, studio.viewport);
        const glm::vec3 held = geometry.surfaceAt(at).value_or(Hit()).position;
        const double before = glm::distance(studio.document.camera().eye, glm::dvec3(held));
        QWheelEvent wheel(at, studio.viewport.mapToGlobal(at), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&studio.viewport, &wheel);
        QCOMPARE_LT(glm::distance(studio.document.camera().eye, glm::dvec3(held)), before * 0.6);
        COMPARE_NEAR(QLineF(geometry.toScreen(held), at).length(), 0, 1);
        drag(&studio.viewport, at, at + QPoint(90, 40));
        COMPARE_NEAR(QLineF(geometry.toScreen(held), at).length(), 0, 1);
    }

    void keysWalkAndALensKeepsTheSize() {
        Studio studio;
        const ViewGeometry geometry(studio.document, studio.viewport);
        const QPointF before = geometry.toScreen({0.5, 0.5, 0});
        studio.action("135 mm")->trigger();
        COMPARE_NEAR(studio.document.camera().fov, 10.16, 0.01);
        COMPARE_NEAR(QLineF(geometry.toScreen({0.5, 0.5, 0}), before).length(), 0, 0.1);
        QTest::keyClick(&studio.viewport, Qt::Key_Up);
        QCOMPARE_LT(studio.document.camera().target.z, 0);
    }

    void lightToolLeavesTheMaterialOpen() {
        Studio studio;
        studio.document.select("toon", {"bands"});
        QTest::keyClick(&studio.viewport, Qt::Key_K);
        QCOMPARE(studio.document.selection(), {"bands"});
    }

    void newNodeCoversNoOther() {
        Look look = Studio().look();
        look.find("hull")->position = look.find("bands")->position;
        moveClear(look, "hull");
        QCOMPARE_GE(look.find("hull")->position.y(),
                    look.find("bands")->position.y() + heightOf(look, *look.find("bands")));
    }
};

CELSMITH_TEST(ShotToolsTest)
#include "shot_tools_test.moc"
