#include "core/compile/rig.h"
#include "core/look/presets/library.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/viewport/handles.h"
#include "ui/viewport/view_geometry.h"

using namespace celsmith;

namespace {

Light lightOf(Studio& studio, const QString& id) {
    return placeLight(studio.look(), *studio.look().find(id), studio.document.scene()->bounds,
                      studio.document.camera());
}

} // namespace

class LightToolsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { Navigation::setScheme(Navigation::Celsmith); }

    void dragSwingsTheKeyAndClickAimsIt() {
        Studio studio;
        studio.document.setValue({"key", "elevation"}, 0.0);
        QTest::keyClick(&studio.viewport, Qt::Key_K);
        drag(&studio.viewport, {20, 20}, {220, 20});
        COMPARE_NEAR(studio.look().find("key")->number("azimuth"), 35 + 70, 0.3);
        QCOMPARE(studio.pixel(), "#8f8fb8");
        QCOMPARE(studio.document.undoStack().count(), 2);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, studio.viewport.rect().center() - QPoint(60, 60));
        COMPARE_NEAR(lightOf(studio, "key").toLight.z, 1, 1e-4);
        QVERIFY(studio.document.camera() == Camera());
    }

    void lampFollowsItsHandleAndASpotIsAimed() {
        Studio studio;
        studio.document.setValue({"rig", "turn"}, 20.0);
        studio.press("lights", "+ Spot");
        studio.document.setValue({"spot", "distance"}, 0.3);
        const auto& handles = studio.child<Handles>();
        const QPoint goal = handles.dots().front().onScreen.toPoint() + QPoint(-150, 30);
        drag(&studio.viewport, handles.dots().front().onScreen.toPoint(), goal);
        COMPARE_NEAR(QLineF(handles.dots().front().onScreen, goal).length(), 0, 1.5);

        const glm::vec3 before = lightOf(studio, "spot").position;
        const QPoint target = studio.viewport.rect().center() + QPoint(90, 60);
        studio.action("Move Lights")->trigger();
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, target);
        const glm::vec3 surface = ViewGeometry(studio.document, studio.viewport).surfaceAt(target)->position;
        COMPARE_NEAR(glm::distance(lightOf(studio, "spot").position, before), 0, 0.01);
        COMPARE_NEAR(glm::dot(lightOf(studio, "spot").toLight, glm::normalize(before - surface)), 1, 1e-4);
    }

    void soloMuteAndTurn() {
        Studio studio;
        studio.press("lights", "+ Sun");
        studio.document.setValue({"key", "color"}, Color{255, 0, 0});
        studio.document.setValue({"sun", "color"}, Color{0, 0, 255});
        QCOMPARE(studio.pixel(), "#ff00ff");
        studio.press("lights", "Solo sun");
        QCOMPARE(studio.pixel(), "#0000ff");
        studio.press("lights", "Solo sun");
        studio.press("lights", "Mute sun");
        QCOMPARE(studio.pixel(), "#ff0000");
        QTest::mouseClick(studio.control("lights", "turn"), Qt::LeftButton);
        typeIntoPopup("90");
        QCOMPARE(studio.pixel(), "#8f0000");
    }

    void axisViewsBookmarksAndMayaNavigation() {
        Studio studio;
        typeIntoNextDialog("front");
        studio.action("Add Bookmark")->trigger();
        studio.window.activateWindow();
        QTRY_VERIFY(studio.window.isActiveWindow());
        QTest::keyClick(&studio.viewport, Qt::Key_7);
        QVERIFY(studio.document.camera().eye == glm::dvec3(0, 5, 0));
        QCoreApplication::processEvents();
        QTest::keyClick(&studio.viewport, Qt::Key_1, Qt::AltModifier);
        QVERIFY(studio.document.camera() == Camera());

        studio.action("Maya Navigation")->trigger();
        drag(&studio.viewport, {200, 100}, {100, 100});
        QVERIFY(studio.document.camera() == Camera());
        QTest::mousePress(&studio.viewport, Qt::LeftButton, Qt::AltModifier, {200, 100});
        QTest::mouseMove(&studio.viewport, {100, 100});
        QTest::mouseRelease(&studio.viewport, Qt::LeftButton, Qt::AltModifier, {100, 100});
        QCOMPARE_GT(studio.document.camera().eye.x, 1);
    }

    void lampStandsWhereItWasClicked() {
        Studio studio;
        const int steps = studio.document.undoStack().count();
        studio.press("lights", "+ Lamp in the World…");
        const QPoint at = studio.viewport.rect().center() + QPoint(50, 20);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, at);
        const glm::vec3 surface = ViewGeometry(studio.document, studio.viewport).surfaceAt(at).value_or(Hit()).position;
        COMPARE_NEAR(glm::distance(lightOf(studio, "point").position, surface), 0.1, 2e-3);
        QCOMPARE(studio.document.undoStack().count(), steps + 1);
    }

    void lampStandsOnTheGroundAndWaitsOverTheSky() {
        Studio studio;
        studio.document.reset(must(findLook("cel")), studio.document.scene(), {});
        studio.document.setCamera({.eye = {0, 1, 9}, .target = {0, 0, 0}});
        studio.settle();
        studio.press("lights", "+ Lamp in the World…");
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {}, {5, 5});
        QVERIFY(studio.document.picker().isAsking());
        const glm::vec3 floor(0.5, studio.document.scene()->bounds.low.y, 1);
        QTest::mouseClick(&studio.viewport, Qt::LeftButton, {},
                          ViewGeometry(studio.document, studio.viewport).toScreen(floor).toPoint());
        QVERIFY(!studio.document.picker().isAsking());
        COMPARE_NEAR(lightOf(studio, "point").position.y, floor.y + 0.1, 5e-3);
        COMPARE_NEAR(lightOf(studio, "point").position.x, 0.5, 0.02);
    }
};

CELSMITH_TEST(LightToolsTest)
#include "light_tools_test.moc"
