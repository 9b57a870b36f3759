#include "core/export/godot/runner.h"
#include "core/look/look_file.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/export_dialog.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QTreeWidget>

using namespace celsmith;

namespace {

void answerNext(QMessageBox::StandardButton button) {
    onNextDialog([button](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
}

void chooseNextFile(const QString& path) {
    onNextDialog([path](QWidget* dialog) {
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        QTest::keyClick(dialog, Qt::Key_Return);
    });
}

} // namespace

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
        studio.settle();
        QCOMPARE(studio.document.scene()->triangleCount(), 1);
        QCOMPARE(studio.look().find("hull")->number("width"), 9);
        studio.document.undoStack().undo();
        QCOMPARE(studio.document.scene()->triangleCount(), 4);
    }

    void godotsPictureJoinsTheSplitView() {
        NEEDS(!godotProgram().isEmpty(), "Godot.");
        Studio studio;
        studio.action("Compare with Godot")->trigger();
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
        QTRY_VERIFY(qobject_cast<ExportDialog*>(QApplication::activeModalWidget()));
        auto* list = QApplication::activeModalWidget()->findChild<QTreeWidget*>();
        list->setCurrentItem(list->findItems("shadows", Qt::MatchContains | Qt::MatchRecursive, 1).first());
        QCOMPARE(studio.document.selection(), QStringList("key"));
        qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
        chooseNextFile(scratch("game"));
        QTRY_VERIFY(QFile::exists(scratch("game/main.tscn")));
        studio.settle();
        VERIFY_CONTAINS(bytesOf(scratch("game/main.tscn")), "DirectionalLight3D");
        chooseNextFile(scratch("copy.look.json"));
        studio.action("Look as JSON")->trigger();
        QVERIFY(must(loadLook(scratch("copy.look.json"))).nodes == studio.look().nodes);
    }
};

CELSMITH_TEST(FilesTest)
#include "files_test.moc"
