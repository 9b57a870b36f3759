#include "core/base/files.h"
#include "core/import/import.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/review_dialog.h"

#include <QApplication>
#include <QSpinBox>

#include <malloc.h>

using namespace celsmith;

namespace {

qint64 residentKilobytes() {
    malloc_trim(0);
    QFile status("/proc/self/status");
    return status.open(QIODevice::ReadOnly) ? QRegularExpression(R"(VmRSS:\s*(\d+))")
                                                  .match(QString::fromLatin1(status.readAll()))
                                                  .captured(1)
                                                  .toLongLong()
                                            : 0;
}

constexpr qint64 textureKilobytes = 2048 * 2048 * 4 / 1024;

void openTexturedModel(Studio& studio, int number) {
    QImage texture(2048, 2048, QImage::Format_RGB32);
    texture.fill(QColor(number, 0, 0));
    const QString folder = QString("model %1/").arg(number);
    writeScratch(folder + "skin.png", encodePng(texture));
    writeScratch(folder + "a.mtl", "newmtl skin\nmap_Kd skin.png\n");
    studio.window.files().open(writeScratch(
        folder + "a.obj", "mtllib a.mtl\nusemtl skin\nvt 0 0\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1/1 2/1 3/1\n"));
    studio.settle();
}

void renderStill(Studio& studio, int number) {
    studio.action("Render…")->trigger();
    const QPointer dialog = &studio.child<ReviewDialog>();
    dialog->findChildren<QSpinBox*>()[0]->setValue(64);
    dialog->findChildren<QSpinBox*>()[1]->setValue(64);
    chooseNextFile(scratch(QString("still%1").arg(number)));
    QTest::keyClick(dialog, Qt::Key_Return);
    QTRY_VERIFY_WITH_TIMEOUT(!dialog || !dialog->isVisible(), 120'000);
}

void exportModel(Studio& studio, int number) {
    const QString path = scratch(QString("export%1.glb").arg(number));
    studio.action("glTF")->trigger();
    QTRY_VERIFY_WITH_TIMEOUT(qobject_cast<ExportDialog*>(QApplication::activeModalWidget()), 60'000);
    qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
    chooseNextFile(path);
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), 120'000);
    studio.settle();
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("ASan keeps freed memory aside.");
#endif
    }

    void manyLoadsDoNotGrowMemory() {
        const auto load = [](int times) {
            for (int i = 0; i < times; ++i) {
                must(importModel(writeScratch("many.obj", QByteArray("v 0 0 0\nv 1 0 0\nv 0 1 0\n") +
                                                              QByteArray("f 1 2 3\n").repeated(300))));
            }
        };
        load(20);
        const qint64 before = residentKilobytes();
        load(200);
        QCOMPARE_LT(residentKilobytes() - before, 1024);
    }

    void openingRenderingAndExportingDoNotGrowMemory() {
        Studio studio;
        // So that each model becomes an undo step.
        studio.document.setValue({"hull", "width"}, 9.0);
        constexpr int rounds = 6;
        int number = 0;
        // A mean, since each device lets go of an old model in its own time.
        const auto meanOfNextRounds = [&] {
            qint64 sum = 0;
            for (int round = 0; round < rounds; ++round, ++number) {
                openTexturedModel(studio, number);
                renderStill(studio, number);
                exportModel(studio, number);
                sum += residentKilobytes();
            }
            return sum / rounds;
        };
        // Devices start and caches fill in the first ones.
        meanOfNextRounds();
        const qint64 earlier = meanOfNextRounds();
        meanOfNextRounds();
        const qint64 growthPerRound = (meanOfNextRounds() - earlier) / rounds / 2;
        QCOMPARE_LT(growthPerRound, textureKilobytes / 2);
        QCOMPARE(studio.document.undoStack().count(), number + 1);
    }
};

CELSMITH_TEST(MemoryTest)
#include "memory_test.moc"
