#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/nodes/own_nodes.h"
#include "tests/support/own_nodes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QStatusBar>

using namespace celsmith;

namespace {

void groupOnCanvas(Studio& studio, const QStringList& ids) {
    studio.canvas.setFocus();
    for (const QString& id : ids) {
        QTest::mouseClick(&studio.canvas, Qt::LeftButton, id == ids.first() ? Qt::NoModifier : Qt::ShiftModifier,
                          studio.header(id));
    }
    QTest::keyClick(&studio.canvas, Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
}

void typeIntoField(Studio& studio, const QString& name, const QString& text) {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    const auto fields = studio.window.findChildren<QLineEdit*>();
    const auto field = std::ranges::find(fields, name, &QWidget::accessibleName);
    QVERIFY2(field != fields.end(), qPrintable(name));
    (*field)->selectAll();
    QTest::keyClicks(*field, text);
    QTest::keyClick(*field, Qt::Key_Return);
    studio.canvas.setFocus();
}

QString statusOf(Studio& studio) {
    return studio.window.statusBar()->findChild<QLabel*>("warning")->text();
}

/// The card is all ink.
void addStripes(Studio& studio) {
    QTRY_VERIFY_WITH_TIMEOUT(ownNodes().types.contains("own_stripes"), 30'000);
    studio.document.select("toon");
    studio.action("Add Node")->trigger();
    typeIntoPopup("stripes");
    studio.action("Arrange")->trigger();
    drag(&studio.canvas, studio.socket("stripes", "color", true), studio.socket("surface", "color", false));
    studio.document.setValue({"stripes", "share"}, 1.0);
    studio.document.setValue({"stripes", "ink"}, Color{255, 0, 0});
}

} // namespace

class GroupsUiTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        emptyOwnFolder();
        installOwnNodes();
        qputenv("CELSMITH_STUDIO", ownFolder().toLocal8Bit());
    }

    void groupShowAnInputSlideItAndUngroup() {
        Studio studio;
        studio.document.select("toon");
        const Look start = studio.look();
        const int baked = studio.viewport.baker().bakeCount();
        groupOnCanvas(studio, {"bands", "hull"});
        QCOMPARE(studio.document.canvas(), "group:group");
        QCOMPARE(studio.document.currentMaterial(), "toon");
        drag(&studio.canvas, studio.socket("group_inputs", newSocketId, true),
             studio.socket("bands", "threshold", false));
        typeIntoField(studio, "Name of Threshold", "Edge");
        typeIntoField(studio, "Group name", "my cel");
        QCOMPARE(studio.document.canvas(), "group:my_cel");
        QTest::keyClick(&studio.canvas, Qt::Key_Tab);
        QCOMPARE(studio.document.selection(), QStringList("my_cel"));
        QCOMPARE(studio.pixel(), "#ffffff");

        const int steps = studio.document.undoStack().count();
        const auto plan = studio.viewport.baker().sides().after->plan;
        const QRectF row = studio.canvas.boxes().find("my_cel")->row("edge", false)->control();
        drag(&studio.canvas, studio.canvas.toWidget(row.center()),
             studio.canvas.toWidget(row.topRight()) + QPoint(20, 0));
        QCOMPARE(studio.pixel(), "#8f8fb8");
        QCOMPARE(studio.document.undoStack().count(), steps + 1);
        QCOMPARE(studio.viewport.baker().sides().after->plan, plan);

        QTest::keyClick(&studio.canvas, Qt::Key_G, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(studio.document.selection(), QStringList({"bands", "hull"}));
        QCOMPARE(studio.pixel(), "#8f8fb8");
        QCOMPARE(studio.viewport.baker().bakeCount(), baked);

        studio.document.undoStack().undo();
        QTest::mouseDClick(&studio.canvas, Qt::LeftButton, {}, studio.header("my_cel"));
        QTest::mouseRelease(&studio.canvas, Qt::LeftButton);
        QCOMPARE(studio.document.canvas(), "group:my_cel");
        studio.document.undoStack().setIndex(0);
        QVERIFY(studio.look() == start);
        QCOMPARE(studio.document.canvas(), "toon");
    }

    void groupsNestAndRefuseToHoldThemselves() {
        Studio studio;
        studio.document.select("toon");
        groupOnCanvas(studio, {"bands", "hull"});
        QTest::keyClick(&studio.canvas, Qt::Key_Escape);
        studio.action("Copy")->trigger();
        QTest::keyClick(&studio.canvas, Qt::Key_Tab);
        groupOnCanvas(studio, {"bands"});
        QCOMPARE(studio.document.canvasesAbove(), QStringList({"", "toon", "group:group"}));

        studio.document.select(studio.document.canvas(), {"bands"});
        rightClick(studio.control("bands", "push"));
        chooseFromMenu("Show on the Group");
        studio.document.setValue({"group_2", "push"}, -1.0);
        QCOMPARE(studio.pixel(), "#8f8fb8");
        studio.document.setView("bands.lit");
        QCOMPARE(studio.pixel(), "#000000");
        studio.document.setView("final");

        QTest::keyClick(&studio.canvas, Qt::Key_Escape);
        QTest::keyClick(&studio.canvas, Qt::Key_Escape);
        studio.action("Copy")->trigger();
        studio.document.select("group:group_2");
        const QSignalSpy refusals(&studio.document, &Document::refused);
        studio.action("Paste")->trigger();
        VERIFY_CONTAINS(static_cast<const Error*>(refusals.at(0).at(0).constData())->message, "would hold itself");
    }

    void aScreenGroupGoesToTheLibraryAndIntoAnotherLook() {
        const QString path = userPresetPath(LookKind::Group, "test dusk");
        QFile::remove(path);
        const auto tidy = qScopeGuard([&] { QFile::remove(path); });
        Studio studio;
        studio.action("Add Node")->trigger();
        typeIntoPopup("grade");
        studio.action("Arrange")->trigger();
        groupOnCanvas(studio, {"grade"});
        studio.press("inspector", "Remove Contrast");
        studio.press("inspector", "Show an Input…");
        typeIntoPopup("crush");
        studio.document.setValue({"group", "tint"}, Color{255, 0, 0});
        typeIntoNextDialog("test dusk");
        studio.action("Save Group to Library")->trigger();

        studio.document.applyPreset({}, must(findLook("basic")));
        QCOMPARE(studio.pixel(), "#ffffff");
        studio.action("Add Node")->trigger();
        typeIntoPopup("test dusk");
        QCOMPARE(studio.pixel(), "#ff0000");
        QCOMPARE(studio.look().find("test_dusk")->type->valueIds(),
                 QStringList({"exposure", "saturation", "tint", "crush"}));
    }

    void anOwnNodeIsReloadedOnSaveAndKeepsItsPictureThroughAFault() {
        Studio studio;
        writeExampleNodes();
        addStripes(studio);
        QCOMPARE(studio.pixel(), "#ff0000");
        const int steps = studio.document.undoStack().count();

        writeOwnFile("stripes.glsl", exampleFile("stripes.glsl").replace("* ink", "* inc"));
        QTRY_VERIFY_WITH_TIMEOUT(statusOf(studio).startsWith("stripes.glsl:3: \"inc\" is unknown"), 30'000);
        VERIFY_CONTAINS(studio.canvas.problemOf("stripes"), "stripes.glsl:3");
        QCOMPARE(studio.pixel(), "#ff0000");

        writeOwnFile("stripes.glsl", exampleFile("stripes.glsl").replace("* ink", "* ink.bgr"));
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#0000ff", 30'000);
        QCOMPARE(statusOf(studio), "");

        // A slip that takes an input away costs no value once it is mended.
        writeOwnFile("stripes.glsl", exampleFile("stripes.glsl").replace("ink", "dye"));
        writeOwnFile("stripes.node.json", exampleFile("stripes.node.json").replace("\"ink\"", "\"dye\""));
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#4060c0", 30'000);
        VERIFY_CONTAINS(statusOf(studio), "stripes.ink");
        writeExampleNodes();
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#ff0000", 30'000);
        QCOMPARE(studio.document.undoStack().count(), steps);
        studio.document.undoStack().undo();
        QCOMPARE(studio.pixel(), "#4060c0");
    }

    void aLookOpensWithoutItsNodeAndTakesItWhenItComes() {
        writeExampleNodes();
        Studio studio;
        addStripes(studio);
        const QString path = scratch("striped.look.json");
        must(studio.document.save(path));
        const QByteArray saved = bytesOf(path);
        emptyOwnFolder();
        QTRY_VERIFY_WITH_TIMEOUT(ownNodes().types.isEmpty(), 30'000);

        studio.window.files().open(path);
        QCOMPARE(studio.pixel(), "#ffffff");
        VERIFY_CONTAINS(statusOf(studio), "\"stripes\" is missing");
        studio.action("Save")->trigger();
        QCOMPARE(bytesOf(path), saved);

        writeExampleNodes();
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#ff0000", 30'000);
        QVERIFY(!studio.document.isModified());
    }
};

CELSMITH_TEST(GroupsUiTest)
#include "groups_ui_test.moc"
