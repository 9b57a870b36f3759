#include "core/base/files.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/model_setup.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/dialogs/export_dialog.h"

#include <QApplication>
#include <QDockWidget>
#include <QTreeWidget>

#include <csignal>

using namespace celsmith;

namespace {

/// Two cards, called `<name> body` and `<name> hat`. The first has a shape.
QString writeCharacter(const QString& name, const QString& file) {
    GltfMaker maker;
    const size_t paint = maker.addPaint(name, glm::vec3(1));
    const size_t body = maker.addCard(
        {{"material", paint}, {"targets", {{{"POSITION", maker.add(std::vector(4, glm::vec3(0, 1, 0)))}}}}});
    maker.json["meshes"][body]["extras"]["targetNames"] = {name + " smile"};
    maker.addNode({{"name", name + " body"}, {"mesh", body}});
    maker.addNode(
        {{"name", name + " hat"}, {"mesh", maker.addCard({{"material", paint}})}, {"translation", {0, 2, 0}}});
    return maker.written(file);
}

constexpr Camera closeUp{.eye = {1, 2, 3}, .fov = 20};

void setUpKnight(Studio& studio) {
    studio.document.edit("Set up", [](Look& look) {
        look.hiddenObjects = {"knight hat"};
        look.blendShapes["knight smile"] = 0.5;
        look.setup.setWithinRange("scale", 2);
    });
    studio.document.setCamera(closeUp);
}

bool isKnightSetUp(const Studio& studio) {
    return studio.look().hiddenObjects == QStringList("knight hat") &&
           studio.look().blendShapes["knight smile"] == 0.5 && studio.look().setup.get<double>("scale") == 2 &&
           studio.document.camera() == closeUp;
}

void openIn(Studio& studio, const QString& path) {
    studio.window.files().open(path);
    studio.settle();
}

/// Gives the lines of the report.
QString exportTo(Studio& studio, const QString& target, const QString& path) {
    studio.action(target)->trigger();
    if (!QTest::qWaitFor([] { return qobject_cast<ExportDialog*>(QApplication::activeModalWidget()) != nullptr; },
                         60'000)) {
        return {};
    }
    QString report;
    for (QTreeWidgetItemIterator row(QApplication::activeModalWidget()->findChild<QTreeWidget*>()); *row; ++row) {
        report += (*row)->text(0) + '\n';
    }
    qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
    chooseNextFile(path);
    return report;
}

/// Leaves the autosave of a blue card, as a process that is killed does. Gives its path.
QString leaveAutosave() {
    QDir(Recovery::folder()).removeRecursively();
    Look look = Studio().document.snapshot();
    look.find("model")->values["tint"] = Color{0, 128, 255};
    const QString path = Recovery::folder() + "/left.look.json";
    must(saveLook(look, path));
    return path;
}

qsizetype autosaveCount() {
    return QDir(Recovery::folder()).entryList({"*.json"}).size();
}

} // namespace

class LostWorkTest : public QObject {
    Q_OBJECT

private slots:
    void newVersionOfAModelKeepsItsSettings() {
        Studio studio(writeCharacter("knight", "knight.glb"));
        setUpKnight(studio);
        openIn(studio, writeCharacter("knight", "export/hero_v2.glb"));
        QCOMPARE(studio.document.scene()->path, scratch("export/hero_v2.glb"));
        QVERIFY(isKnightSetUp(studio));
    }

    void anotherModelNeitherTakesNorLosesThem() {
        Studio studio(writeCharacter("knight", "knight.glb"));
        setUpKnight(studio);
        chooseNextFile(scratch("knight"));
        QVERIFY(studio.window.files().save());
        const QByteArray saved = bytesOf(scratch("knight.look.json"));
        for (const QString name : {"witch", "ogre", "elf"}) {
            openIn(studio, writeCharacter(name, name + ".glb"));
        }
        QVERIFY(studio.look().hiddenObjects.isEmpty() && studio.look().setup == Look().setup);
        answerNext(QMessageBox::Cancel);
        QVERIFY(!studio.window.files().save());
        QCOMPARE(bytesOf(scratch("knight.look.json")), saved);

        QUndoStack& history = studio.document.undoStack();
        history.setIndex(history.cleanIndex());
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->path, scratch("knight.glb"), 60'000);
        QVERIFY(isKnightSetUp(studio));
        openIn(studio, scratch("witch.glb"));
        openIn(studio, scratch("knight.glb"));
        QVERIFY(isKnightSetUp(studio));
    }

    void recoveredWorkDoesNotReplaceANewerFile() {
        QMap<QString, QByteArray> left;
        {
            Studio studio;
            chooseNextFile(scratch("team"));
            QVERIFY(studio.window.files().save());
            studio.document.setValue({"model", "tint"}, Color{0, 128, 255});
            QTRY_COMPARE_WITH_TIMEOUT(QDir(Recovery::folder()).entryList({"*.json"}).size(), 1, 30'000);
            for (const QFileInfo& file : QDir(Recovery::folder()).entryInfoList({"*.json", "*.origin"})) {
                left[file.filePath()] = bytesOf(file.filePath());
            }
        }
        for (const auto& [path, bytes] : left.asKeyValueRange()) {
            must(writeAtomically(path, bytes));
        }
        const QByteArray theirs = bytesOf(scratch("team.look.json")).replace("\"width\": 3", "\"width\": 5");
        writeScratch("team.look.json", theirs);
        Studio studio;
        answerNext(QMessageBox::Open);
        QVERIFY(studio.window.recovery().offer());
        QCOMPARE(studio.pixel(), "#0080ff");
        answerNext(QMessageBox::Cancel);
        QVERIFY(!studio.window.files().save());
        QCOMPARE(bytesOf(scratch("team.look.json")), theirs);
    }

    void autosaveThatWasNotOpenedOutlastsOtherWork() {
        const QString autosave = leaveAutosave();
        const QByteArray whole = bytesOf(autosave);
        for (const QByteArray& bytes : {whole, whole.left(100)}) {
            must(writeAtomically(autosave, bytes));
            {
                Studio studio;
                answerNext(QMessageBox::Open);
                QCOMPARE(studio.window.recovery().offer(), bytes == whole);
                studio.window.files().cancelOpening();
                studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
                QTRY_COMPARE_WITH_TIMEOUT(autosaveCount(), 2, 30'000);
            }
            QCOMPARE(bytesOf(autosave), bytes);
        }
    }

    void fileToOpenFollowsTheRecoveredWork() {
        for (const auto& [file, triangles] :
             {std::pair(scratch("card.obj"), 4), {writeCharacter("elf", "elf.glb"), 8}}) {
            leaveAutosave();
            {
                Studio studio;
                onNextDialog([isOwn = triangles == 4](QWidget* offer) {
                    qobject_cast<QMessageBox*>(offer)->button(QMessageBox::Open)->click();
                    if (!isOwn) {
                        answerNext(QMessageBox::Yes);
                    }
                });
                QVERIFY(studio.window.recovery().offer(file));
                studio.settle();
                QCOMPARE(studio.document.scene()->triangleCount(), triangles);
                QCOMPARE(studio.look().find("model")->get<Color>("tint").hex(), "#0080ff");
            }
            QCOMPARE(autosaveCount(), 0);
        }
    }

    void undoBringsItsModelBackThoughOpeningIsCancelled() {
        Studio studio(writeCharacter("knight", "knight.glb"));
        studio.document.setValue({"hull", "width"}, 9.0);
        for (const QString name : {"witch", "ogre"}) {
            openIn(studio, writeCharacter(name, name + ".glb"));
        }
        studio.document.undoStack().setIndex(1);
        QVERIFY(studio.window.files().isBusy());
        studio.window.files().cancelOpening();
        studio.settle();
        QCOMPARE(studio.document.scene()->path, scratch("knight.glb"));
    }

    void searchAddsNodesAndALookKeepsParts() {
        Studio studio;
        studio.document.edit("Assign",
                             [](Look& look) { assignPart(look, {"left"}, addMaterialLike(look, "hair", "toon")); });
        const auto search = [&](const QString& query) {
            QTest::keyClick(&studio.viewport, Qt::Key_K, Qt::ControlModifier);
            typeIntoPopup(query);
            QTRY_VERIFY(studio.window.isActiveWindow());
        };
        for (const QString label : {"Bloom", "Ink Lines"}) {
            const size_t before = studio.look().nodes.size();
            search(label.toLower());
            QCOMPARE_GT(studio.look().nodes.size(), before);
            QVERIFY(studio.look().find("hair"));
            QCOMPARE(studio.look().find(studio.document.selection().first())->type->label, label);
        }
        search("anime");
        const auto materials = studio.look().materials();
        const Node* owner =
            materialOf(materials, *studio.document.scene(), studio.document.scene()->instances.front(), 0);
        QCOMPARE(owner->get<QString>("role"), "hair");
    }

    void variantIsChosenInTheModelPanelAndSaved() {
        GltfMaker maker;
        maker.addNode({{"mesh", maker.addCardWithVariant()}});
        Studio studio(maker.written());
        studio.window.findChild<QDockWidget*>("model")->raise();
        QTest::mouseClick(studio.control("import", "variant"), Qt::LeftButton);
        chooseFromMenu("night");
        QCOMPARE(studio.pixel(), "#0000ff");
        QCOMPARE(must(parseLook(printLook(studio.document.snapshot(), {}), {})).importOptions.materialVariant, "night");
        studio.document.undoStack().undo();
        QCOMPARE(studio.pixel(), "#ff0000");
    }

    void exportNamesALostHiddenObjectAndSparesAnotherExport() {
        Studio studio(writeCharacter("knight", "knight.glb"));
        studio.document.edit("Hide", [](Look& look) { look.hiddenObjects = {"knight helmet"}; });
        QDir().mkpath(scratch("game"));
        VERIFY_CONTAINS(exportTo(studio, "Godot", scratch("game")), "hides the object \"knight helmet\"");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch("game/main.tscn")), 120'000);
        studio.settle();
        const QByteArray first = bytesOf(scratch("game/main.tscn"));
        openIn(studio, writeCharacter("witch", "witch.glb"));
        exportTo(studio, "Godot", scratch("game"));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch("game/models/witch.tscn")), 120'000);
        QCOMPARE(bytesOf(scratch("game/main.tscn")), first);
    }

#ifdef Q_OS_UNIX
    void quittingEndsAGodotThatHangs() {
        const QString godot =
            writeScratch("godot", "#!/bin/sh\necho $$ >\"$0.new\"\nmv \"$0.new\" \"$0.pid\"\nexec sleep 9999\n");
        QVERIFY(QFile::setPermissions(godot, QFile::ReadOwner | QFile::ExeOwner));
        qputenv("CELSMITH_GODOT", QFile::encodeName(godot));
        {
            Studio studio;
            studio.action("Compare with Godot")->trigger();
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(godot + ".pid"), 60'000);
        }
        QCOMPARE(kill(bytesOf(godot + ".pid").trimmed().toInt(), 0), -1);
    }
#endif
};

CELSMITH_TEST(LostWorkTest)
#include "lost_work_test.moc"
