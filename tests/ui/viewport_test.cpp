#include "core/import/import.h"
#include "core/look/presets/library.h"
#include "core/look/views.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/commands/view_menu.h"
#include "ui/panels/timeline.h"
#include "ui/viewport/divider.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/window_backend.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QStatusBar>
#include <QWheelEvent>

using namespace celsmith;

class ViewportTest : public QObject {
    Q_OBJECT

private slots:
    void showsWhatAStillShows_data() {
        QTest::addColumn<QString>("backend");
        QTest::newRow("vulkan") << "vulkan";
        QTest::newRow("opengl") << "opengl";
        QTest::newRow("d3d11") << "d3d11";
        QTest::newRow("metal") << "metal";
    }

    void showsWhatAStillShows() {
        QFETCH(QString, backend);
        if (!checkWindowBackend(backendsByName()[backend])) {
            QSKIP("A window cannot use the backend on this machine.");
        }
        Studio studio(":/resources/sample/sample.glb", backendsByName()[backend]);
        const QImage shown = studio.picture();
        Shot shot(studio.document.scene());
        shot.look = studio.look();
        shot.camera = studio.document.camera();
        shot.options = {.size = shown.size()};
        QCOMPARE(shown.size(), studio.viewport.size() * studio.viewport.devicePixelRatio());
        QCOMPARE(countDifferences(shown, shot.render(backendsByName()[backend]), 1), 0);
    }

    void restsWhenNothingChanges() {
        Studio studio;
        const int frames = studio.viewport.framesRendered();
        QTest::qWait(500);
        QCOMPARE(studio.viewport.framesRendered(), frames);
    }

    void screenValuesAndTheDividerDrawNoGeometry() {
        Studio studio;
        studio.document.applyPreset({}, must(findLook("post-darkness")));
        studio.document.compare().setOn(true);
        studio.settle();
        const int surfaces = studio.viewport.stepCount("Surfaces");
        auto& divider = studio.child<Divider>();
        drag(&divider, divider.rect().center(), divider.rect().center() - QPoint(5, 0));
        studio.settle();
        QCOMPARE(studio.viewport.stepCount("Surfaces"), surfaces);

        int whenShown = -1;
        connect(&studio.viewport, &Viewport::frameTimed, this,
                [&] { whenShown = studio.viewport.stepCount("Surfaces"); });
        studio.document.setValue({"cel", "light_tint"}, Color{255, 0, 0});
        QCOMPARE(studio.pixel(0.6), "#ff0000");
        QCOMPARE(whenShown, surfaces);
    }

    void recoversFromFloatingDocksNoRoomAndANewDevice() {
        Studio studio;
        auto* dock = studio.window.findChild<QDockWidget*>("library");
        dock->setFloating(true);
        QCOMPARE(studio.pixel(), "#ffffff");
        dock->setFloating(false);
        studio.viewport.setFixedSize(0, 0);
        QTest::qWait(200);
        studio.viewport.setFixedSize(300, 200);
        QCOMPARE(studio.pixel(), "#ffffff");

        // In a window of its own it gets a new device, as it does when one is lost.
        QWidget* home = studio.viewport.parentWidget();
        studio.viewport.setParent(nullptr);
        studio.viewport.show();
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        const QString shown = studio.pixel();
        studio.viewport.setParent(home);
        studio.viewport.show();
        QCOMPARE(shown + studio.pixel(), "#ff0000#ff0000");
    }

    void failureIsShownUntilAFrameIsDrawn() {
        Studio studio;
        const auto* warning = studio.window.statusBar()->findChild<QLabel*>("warning");
        emit studio.viewport.renderFailed();
        studio.document.setProblems({Error("another problem")});
        VERIFY_CONTAINS(warning->text(), "The viewport cannot");
        studio.document.setProblems({});
        studio.document.setValue({"hull", "width"}, 9.0);
        studio.settle();
        QCOMPARE(warning->text(), "");
    }

    void orbitsPansZoomsAndFrames() {
        Studio studio;
        const Camera& camera = studio.document.camera();
        drag(&studio.viewport, {5, 5}, {-95, 5});
        QVERIFY(camera.eye.x > 1 && camera.target == glm::dvec3(0));
        drag(&studio.viewport, {200, 100}, {200, 150}, Qt::MiddleButton);
        QCOMPARE_GT(camera.target.y, 0.1);
        QWheelEvent wheel({50, 50}, {50, 50}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&studio.viewport, &wheel);
        QCOMPARE_LT(glm::distance(camera.eye, camera.target), 4.5);
        studio.viewport.setFocus();
        QTest::keyClick(&studio.viewport, Qt::Key_F);
        QVERIFY(camera.target == glm::dvec3(0));
    }

    void framesAfterAPoseIsChosen() {
        Studio studio(sampleModelPath);
        auto* clips = studio.child<Timeline>().findChild<QComboBox*>();
        QVERIFY(clips->isVisible());
        studio.document.setCamera({{9, 0, 5}, {9, 0, 0}});
        clips->setFocus();
        QTest::keyClick(clips, Qt::Key_F);
        QCOMPARE_LT(std::abs(studio.document.camera().target.x), 0.5);
    }

    void everyViewOfTheMenuShowsAndIsNamed() {
        Studio studio;
        const auto* caption = studio.viewport.findChild<QLabel*>("after");
        for (const QString& view : QStringList(rolesView) + bufferViews()) {
            const auto actions = studio.child<ViewMenu>().actions();
            (*std::ranges::find(actions, viewLabel(view), &QAction::text))->trigger();
            QCOMPARE(studio.document.view(), view);
            QCOMPARE(caption->text(), viewLabel(view));
        }
        studio.document.setView(rolesView);
        QVERIFY(studio.pixel() != "#ffffff");
        studio.document.setView("final");
        QVERIFY(caption->isHidden());
    }

    void escapeEndsAToolAndThenLeavesTheMaterial() {
        Studio studio;
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        studio.document.brush().setOn(true);
        for (const char* canvas : {"toon", ""}) {
            QTest::keyClick(&studio.viewport, Qt::Key_Escape);
            QCOMPARE(studio.document.canvas(), canvas);
        }
    }

    void clickSelectsTheMaterial() {
        Studio studio;
        QTest::mouseClick(&studio.viewport, Qt::LeftButton);
        QCOMPARE(studio.document.canvas(), "toon");
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, {3, 3});
        QCOMPARE(studio.document.canvas(), "");
    }

    void dividerWipesBetweenBeforeAndAfter() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        QTest::keyClick(&studio.viewport, Qt::Key_B);
        QCOMPARE(studio.pixel(0.55), "#ff0000");
        const QString before = studio.pixel(0.45);
        QCOMPARE(QColor(before).saturation(), 0);
        auto& divider = studio.child<Divider>();
        const QPoint grip = divider.rect().center();
        QTest::mousePress(&divider, Qt::LeftButton, {}, grip);
        QTest::mouseMove(&divider, grip - QPoint(studio.viewport.width() / 10, 0));
        QTest::mouseRelease(&divider, Qt::LeftButton, {}, grip);
        QCOMPARE(studio.pixel(0.45), "#ff0000");
        QCOMPARE(QColor(studio.pixel(0.35)).saturation(), 0);
    }
};

CELSMITH_TEST(ViewportTest)
#include "viewport_test.moc"
