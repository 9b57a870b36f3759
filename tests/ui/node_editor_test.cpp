#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/random_looks.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <QClipboard>
#include <QSignalSpy>

using namespace celsmith;

namespace {

QString reasonIn(const QVariant& refusal) {
    return static_cast<const Error*>(refusal.constData())->message;
}

} // namespace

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
        VERIFY_CONTAINS(reasonIn(refusals[0][0]), "takes a color");
        VERIFY_CONTAINS(reasonIn(refusals[1][0]), "loop");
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

    void nodeDroppedOnAWireGoesIntoIt() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            look.find("surface")->position.rx() += 300;
            addNode(look, "mix", "toon", {0, 330});
        });
        studio.document.select("toon");
        drag(&studio.canvas, studio.header("mix"),
             (studio.socket("bands", "color", true) + studio.socket("surface", "color", false)) / 2 - QPoint(20, 10));
        QCOMPARE(studio.pixel(), "#bcbcbc");
        QCOMPARE(studio.document.undoStack().count(), 2);
    }

    void neighboursMakeRoomForANodeOnAShortWire() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            addNode(look, "mix", "toon", {0, 330});
            look.frames.push_back(
                {"toon", {}, QRect(look.find("surface")->position - QPoint(10, 30), QSize(204, 300))});
        });
        studio.document.select("toon");
        drag(&studio.canvas, studio.header("mix"),
             (studio.socket("bands", "color", true) + studio.socket("surface", "color", false)) / 2 - QPoint(0, 10));
        QCOMPARE(studio.look().sources({"surface", "color"}).front().node, "mix");
        const NodeBoxes& boxes = studio.canvas.boxes();
        const QRectF inserted = boxes.find("mix")->rect;
        QCOMPARE(std::ranges::count_if(boxes.all(), [&](const NodeBox& box) { return box.rect.intersects(inserted); }),
                 1);
        QCOMPARE_LT(boxes.find("bands")->rect.right(), inserted.left());
        QCOMPARE_LT(inserted.right(), boxes.find("surface")->rect.left());
        QCOMPARE(studio.look().frames[0].rect.topLeft(), studio.look().find("surface")->position - QPoint(10, 30));
    }

    void nodesArePastedIntoAnotherLook() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        studio.document.select({}, {"toon"});
        studio.action("Copy")->trigger();
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "\"tint\": \"#ff0000\"");
        studio.document.applyPreset({}, must(findLook("imported")));
        studio.action("Paste")->trigger();
        QCOMPARE(studio.pixel(), "#ff0000");
        const QSignalSpy refusals(&studio.document, &Document::refused);
        studio.document.select("toon");
        studio.action("Paste")->trigger();
        VERIFY_CONTAINS(reasonIn(refusals.at(0).at(0)), "top canvas");
    }

    void frameCarriesItsNodesAndItsNote() {
        Studio studio;
        studio.document.select({}, {"key"});
        typeIntoNextDialog("Ask lighting\nfirst");
        studio.action("Put in a Frame")->trigger();
        const Look before = studio.look();
        const QPoint title = studio.canvas.toWidget(before.frames.front().rect.topLeft() + QPoint(30, 10));
        drag(&studio.canvas, title, title + QPoint(0, 30));
        QCOMPARE_GE(studio.look().find("key")->position.y(), before.find("key")->position.y() + 30);
        QCOMPARE(studio.look().find("rig")->position, before.find("rig")->position);
        QCOMPARE(must(parseLook(printLook(studio.look(), {}), {})).frames.front().note, "Ask lighting\nfirst");
    }

    void problemAndPreviewShowOnTheNode() {
        Studio studio;
        studio.document.setValue({"background", "file"}, scratch("gone.png"));
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        studio.settle();
        VERIFY_CONTAINS(studio.canvas.problemOf("background"), "gone.png");
        QCOMPARE(studio.canvas.problemOf("key"), "");
        const QPoint ball = studio.canvas.toWidget(studio.canvas.boxes().find("toon")->preview().center());
        QTRY_COMPARE_WITH_TIMEOUT(studio.canvas.grab().toImage().pixelColor(ball).hue(), 0, 300'000);
    }

    void fiftyMaterialsAreLaidOutWideAndFoundByName() {
        Studio studio;
        studio.document.edit({}, [](Look& look) {
            for (int i = 0; i < 50; ++i) {
                addMaterialLike(look, QString("part%1x").arg(i), "toon");
            }
        });
        studio.action("Arrange")->trigger();
        const auto& boxes = studio.canvas.boxes();
        QCOMPARE_GT(boxes.extent().width(), boxes.extent().height());
        for (const NodeBox& box : boxes.all()) {
            QCOMPARE(std::ranges::count_if(
                         boxes.all(),
                         [&](const NodeBox& other) { return other.withPreview().intersects(box.withPreview()); }),
                     1);
        }
        studio.action("Search Commands")->trigger();
        typeIntoPopup("part37x");
        QCOMPARE(studio.document.canvas(), "part37x");
    }

    void longRunOfRandomEditsIsUndoneToTheByte() {
        Studio studio;
        const QByteArray first = printLook(studio.document.snapshot(), {});
        QRandomGenerator random(2026);
        const int steps = isFullRun() ? 600 : 120;
        for (int step = 0; step < steps; ++step) {
            studio.document.tryEdit({}, [&](Look& look) { return editAtRandom(look, random); });
            const Node& node = studio.look().nodes[size_t(random.bounded(int(studio.look().nodes.size())))];
            studio.document.select(QString(node.material), {node.id});
            studio
                .action(std::array{"Copy", "Paste", "Duplicate", "Bypass", "Delete", "Arrange", "Delete",
                                   "Frame All"}[size_t(random.bounded(8))])
                ->trigger();
            QCoreApplication::processEvents();
        }
        const QByteArray last = printLook(studio.look(), {});
        QCOMPARE_GT(studio.document.undoStack().count(), steps * 5 / 6);
        studio.document.undoStack().setIndex(0);
        QCOMPARE(printLook(studio.document.snapshot(), {}), first);
        studio.document.undoStack().setIndex(studio.document.undoStack().count());
        QCOMPARE(printLook(studio.look(), {}), last);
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
