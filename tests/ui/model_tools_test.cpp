#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/timeline.h"
#include "ui/viewport/handles.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

using namespace celsmith;

namespace {

void openRigged(Studio& studio) {
    Look look = studio.look();
    look.camera = Camera();
    studio.document.reset(look, riggedSceneOf({{cardMesh(), placed({}), white, "face"}}), {});
}

} // namespace

class ModelToolsTest : public QObject {
    Q_OBJECT

private slots:
    void rightClickGivesAPartItsOwnMaterial() {
        Studio studio;
        QTest::mouseClick(&studio.viewport, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QAction* piece = menu->actions().first();
        piece->hover();
        QCOMPARE(studio.pixel(), "#ff8c1e");
        QCOMPARE(studio.pixel(0.7), "#ffffff");
        piece->menu()->actions()[2]->trigger();
        menu->close();
        QVERIFY(studio.look().find("left")->get<Parts>("parts").front().piece);
        studio.document.setValue({"model_2", "tint"}, Color{0, 0, 255});
        QCOMPARE(studio.pixel(), "#0000ff");
    }

    void timelineScrubsAndPlays() {
        Studio studio;
        auto& timeline = studio.child<Timeline>();
        QVERIFY(!timeline.isVisible());
        openRigged(studio);
        QTest::keyClick(timeline.findChild<QComboBox*>(), Qt::Key_Down);
        QCOMPARE(studio.pixel(0.6), "#ffffff");
        QTest::keyClick(timeline.findChild<QSlider*>(), Qt::Key_End);
        QCOMPARE(studio.pixel(0.6), "#50545c");
        QCOMPARE(studio.document.snapshot().time, 1);
        QTest::mouseClick(timeline.findChild<QToolButton*>(), Qt::LeftButton);
        QTRY_VERIFY(studio.document.time() < 1);
        QVERIFY(!studio.document.isModified());
    }

    void blendShapeIsSavedWithTheLook() {
        Studio studio;
        openRigged(studio);
        QTest::mouseClick(studio.control("shapes", "slide"), Qt::LeftButton);
        typeIntoPopup("1.2");
        QCOMPARE(studio.pixel(), "#50545c");
        must(studio.document.save(scratch("shape.look.json")));
        QCOMPARE(must(loadLook(scratch("shape.look.json"))).blendShapes["slide"], 1.2);
    }

    void handleMovesTheEllipsoid() {
        Studio studio;
        openRigged(studio);
        studio.document.edit({}, [](Look& look) { addNode(look, "round_normals", "toon"); });
        studio.document.select("toon", {"round_normals"});
        const auto& handles = studio.child<Handles>();
        const QPoint goal = handles.dots().front().onScreen.toPoint() + QPoint(40, 25);
        drag(&studio.viewport, handles.dots().front().onScreen.toPoint(), goal);
        COMPARE_NEAR(QLineF(handles.dots().front().onScreen, goal).length(), 0, 1);
        QCOMPARE_GT(studio.look().find("round_normals")->get<glm::dvec3>("centre").x, 0.1);
        QVERIFY(studio.document.camera() == Camera());
        QCOMPARE(studio.document.undoStack().count(), 2);
    }

    void relinkIsRemembered() {
        writeScratch("lost/m.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd C:\\art\\gone.png\n");
        Studio studio(writeScratch("lost/a.obj",
                                   "mtllib m.mtl\nusemtl skin\nvt 0 0\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1/1 2/1 3/1\n"));
        const QString found = writeScratch("elsewhere/new.png",
                                           encodePng(paintedTexture([](glm::vec2) { return Qt::red; }).image->pixels));
        chooseNextFile(found);
        studio.child<ModelPanel>().findChild<QPushButton*>()->click();
        QCOMPARE(studio.pixel(), "#ff0000");
        must(studio.document.save(scratch("lost/a.look.json")));
        studio.window.files().open(scratch("lost/a.look.json"));
        QCOMPARE(studio.pixel(), "#ff0000");
    }
};

CELSMITH_TEST(ModelToolsTest)
#include "model_tools_test.moc"
