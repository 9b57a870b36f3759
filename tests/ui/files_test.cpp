#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/export/godot/runner.h"
#include "core/look/io/look_file.h"
#include "tests/support/scenes.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/review_dialog.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTreeWidget>

using namespace celsmith;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void savedLookOpensAgainWithTheSameBytes() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 128, 0});
        chooseNextFile(scratch("mine"));
        studio.action("Save As")->trigger();
        QVERIFY(!studio.window.isWindowModified());
        const QByteArray saved = bytesOf(scratch("mine.look.json"));
        studio.action("New Look")->trigger();
        QCOMPARE_NE(studio.pixel(), "#ff8000");
        studio.window.files().open(scratch("mine.look.json"));
        QCOMPARE(studio.pixel(), "#ff8000");
        QVERIFY(studio.window.files().save());
        QCOMPARE(bytesOf(scratch("mine.look.json")), saved);
    }

    void asksBeforeWorkIsLost() {
        Studio studio;
        studio.document.setValue({"hull", "width"}, 9.0);
        answerNext(QMessageBox::Cancel);
        QVERIFY(!studio.window.close());
        answerNext(QMessageBox::Cancel);
        studio.action("New Look")->trigger();
        QCOMPARE(studio.look().find("hull")->number("width"), 9);
        answerNext(QMessageBox::Discard);
        studio.action("New Look")->trigger();
        QVERIFY(!studio.document.isModified());
    }

    void lookChangedOnDiskIsNotOverwrittenInSilence() {
        Studio studio;
        chooseNextFile(scratch("shared"));
        QVERIFY(studio.window.files().save());
        const QByteArray theirs = bytesOf(scratch("shared.look.json")).replace("\"width\": 3", "\"width\": 5");
        writeScratch("shared.look.json", theirs);
        answerNext(QMessageBox::Cancel);
        QVERIFY(!studio.window.files().save());
        QCOMPARE(bytesOf(scratch("shared.look.json")), theirs);
        answerNext(QMessageBox::Yes);
        QVERIFY(studio.window.files().save());
        QCOMPARE(Files::recentFiles().first(), scratch("shared.look.json"));
    }

    void autosaveIsOfferedOnceItsProcessHasGone() {
        QDir folder(Recovery::folder());
        folder.removeRecursively();
        QMap<QString, QByteArray> left;
        {
            Studio studio;
            studio.document.setValue({"model", "tint"}, Color{0, 128, 255});
            QTRY_COMPARE_WITH_TIMEOUT(folder.entryList({"*.json"}, QDir::Files).size(), 1, 30'000);
            QVERIFY(!studio.window.recovery().offer());
            for (const QFileInfo& file : folder.entryInfoList({"*.json", "*.origin"}, QDir::Files)) {
                left[file.filePath()] = bytesOf(file.filePath());
            }
        }
        QCOMPARE(QDir(Recovery::folder()).entryList(QDir::Files), QStringList());
        for (const auto& [path, bytes] : left.asKeyValueRange()) {
            must(writeAtomically(path, bytes));
        }
        Studio studio;
        answerNext(QMessageBox::Open);
        QVERIFY(studio.window.recovery().offer());
        QCOMPARE(studio.pixel(), "#0080ff");
        QVERIFY(studio.document.isModified() && studio.document.path().isEmpty());
        studio.document.setScene(sceneOf({{cubeMesh()}}));
        QCOMPARE(studio.look().find("model")->get<Color>("tint").hex(), "#0080ff");
    }

    void modelAndTextureReloadAndKeepTheLook() {
        const auto paint = [](const QColor& color) {
            writeScratch("live/skin.png", encodePng(paintedTexture([&](glm::vec2) { return color; }).image->pixels));
        };
        const QByteArray triangle = "mtllib a.mtl\nusemtl skin\nvt 0 0\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1/1 2/1 3/1\n";
        paint(Qt::white);
        writeScratch("live/a.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n");
        Studio studio(writeScratch("live/a.obj", triangle));
        studio.document.setValue({"model", "tint"}, Color{255, 255, 0});
        paint(Qt::cyan);
        QTRY_COMPARE_WITH_TIMEOUT(studio.pixel(), "#00ff00", 60'000);
        writeScratch("live/a.obj", triangle + "f 3/1 2/1 1/1\n");
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 2, 60'000);
        studio.document.undoStack().undo();
        QCOMPARE(studio.pixel(), "#00ffff");
    }

    void undoLeadsToAModelAsItIsOnDiskNow() {
        const QByteArray triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
        Studio studio(writeScratch("kept/hero.obj", triangle));
        studio.window.files().add(writeScratch("kept/set.obj", triangle));
        studio.settle();
        QUndoStack& history = studio.document.undoStack();
        const auto saveWhileUnseen = [&](const QString& name) {
            QSignalSpy noticed(&studio.document, &Document::imagesChanged);
            writeScratch(name, triangle + "f 3 2 1\n");
            return noticed.wait(30'000);
        };
        history.undo();
        QVERIFY(saveWhileUnseen("kept/set.obj"));
        history.redo();
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 3, 30'000);
        studio.document.setScene(sceneOf({{cubeMesh()}}));
        QVERIFY(saveWhileUnseen("kept/hero.obj"));
        history.undo();
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 4, 30'000);
    }

    void modelSavedWhileAnotherReloadsIsNotSkipped() {
        const auto save = [](const QString& name, int triangles) {
            // A row of thin triangles, so that many are slow to read and still quick to draw.
            QByteArray text;
            for (int i = 0; i < triangles; ++i) {
                text += QString("v %1 0 0\nv %1.5 0 0\nv %1 1 0\nf -3 -2 -1\n").arg(i).toLatin1();
            }
            return writeScratch("pair/" + name, text);
        };
        Studio studio(save("slow.obj", 1));
        studio.window.files().add(save("quick.obj", 1));
        studio.settle();
        QSignalSpy progress(&studio.window.files(), &Files::progressed);
        save("slow.obj", 200'000);
        QVERIFY(progress.wait(30'000));
        save("quick.obj", 2);
        QTest::qWait(300);
        save("slow.obj", 4);
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 6, 60'000);
    }

    void rendersFromTheDialogAndCopiesThePicture() {
        Studio studio;
        studio.action("Render…")->trigger();
        auto& dialog = studio.child<ReviewDialog>();
        const auto boxes = dialog.findChildren<QSpinBox*>();
        boxes[0]->setValue(120);
        boxes[1]->setValue(80);
        chooseNextFile(scratch("review"));
        QTest::keyClick(&dialog, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!dialog.isVisible(), 120'000);
        QCOMPARE(QImage(scratch("review.png")).size(), QSize(120, 80));
        studio.action("Copy Picture")->trigger();
        QCOMPARE(QGuiApplication::clipboard()->image().size(), studio.picture().size());
    }

    void badFileLeavesTheWorkAlone() {
        Studio studio;
        studio.document.setValue({"model", "tint"}, Color{255, 0, 0});
        for (const QString& path : {writeScratch("bad.look.json", "{]"), writeScratch("bad.glb", "glTF")}) {
            studio.window.files().open(path);
            QTRY_VERIFY(QApplication::activeModalWidget());
            VERIFY_CONTAINS(qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->text(), path);
            QApplication::activeModalWidget()->close();
            QCOMPARE(studio.pixel(), "#ff0000");
        }
    }

    void droppedModelKeepsTheLookAndCanBeUndone() {
        Studio studio;
        studio.document.setValue({"hull", "width"}, 9.0);
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeScratch("other.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))});
        QDragEnterEvent enter({400, 200}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({400, 200}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&studio.window, &enter);
        QCoreApplication::sendEvent(&studio.window, &drop);
        answerNext(QMessageBox::Open);
        QTRY_COMPARE(studio.document.scene()->triangleCount(), 1);
        studio.settle();
        QCOMPARE(studio.document.scene()->triangleCount(), 1);
        QCOMPARE(studio.look().find("hull")->number("width"), 9);
        studio.document.undoStack().undo();
        QCOMPARE(studio.document.scene()->triangleCount(), 4);
    }

    void anEnginesPictureJoinsTheSplitView_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("Godot") << godotProgram();
        if (isFullRun()) {
            QTest::newRow("Blender") << blenderProgram();
        }
    }
    void anEnginesPictureJoinsTheSplitView() {
        QFETCH(QString, program);
        NEEDS(!program.isEmpty(), "that engine.");
        Studio studio;
        studio.action("Compare with " + QString(QTest::currentDataTag()))->trigger();
        const auto& picture = studio.child<EnginePicture>();
        QTRY_VERIFY_WITH_TIMEOUT(picture.isVisible(), 300'000);
        QCOMPARE_GT(picture.label().section(' ', 2, 2).chopped(1).toDouble(), 97);
        studio.document.setValue({"hull", "width"}, 9.0);
        QVERIFY(!picture.isVisible());
    }

    void exportsFromTheMenu() {
        Studio studio;
        QDir().mkpath(scratch("game"));
        studio.action("Godot")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(qobject_cast<ExportDialog*>(QApplication::activeModalWidget()), 60'000);
        auto* list = QApplication::activeModalWidget()->findChild<QTreeWidget*>();
        list->setCurrentItem(list->findItems("shadows", Qt::MatchContains | Qt::MatchRecursive, 1).first());
        QCOMPARE(studio.document.selection(), QStringList("key"));
        qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
        chooseNextFile(scratch("game"));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch("game/main.tscn")), 120'000);
        studio.settle();
        VERIFY_CONTAINS(bytesOf(scratch("game/main.tscn")), "DirectionalLight3D");
        studio.document.setValue({"key", "intensity"}, 0.125);
        studio.action("Export Again")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(scratch("game/main.tscn")).contains("0.125"), 120'000);
        studio.settle();
        QAction* live = studio.action("Live Link");
        live->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(live->isChecked(), 120'000);
        studio.document.setValue({"key", "intensity"}, 0.375);
        QTRY_VERIFY_WITH_TIMEOUT(bytesOf(scratch("game/main.tscn")).contains("0.375"), 120'000);
        studio.document.reset(studio.look(), studio.document.subject(), {});
        QVERIFY(!live->isChecked());
        studio.document.setValue({"key", "intensity"}, 0.625);
        studio.action("Export Again")->trigger();
        studio.settle();
        VERIFY_CONTAINS(bytesOf(scratch("game/main.tscn")), "0.375");
        chooseNextFile(scratch("copy.look.json"));
        studio.action("Look as JSON")->trigger();
        QVERIFY(must(loadLook(scratch("copy.look.json"))).nodes == studio.look().nodes);
    }
};

CELSMITH_TEST(FilesTest)
#include "files_test.moc"
