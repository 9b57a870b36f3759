#include "core/base/json.h"
#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// Each look in tests/fixtures was saved by a released Celsmith, and the picture beside it rendered by that one.
/// Neither is ever renewed.
QFileInfoList fixtures() {
    return QDir(CELSMITH_SOURCE "/tests/fixtures").entryInfoList({"*.look.json"});
}

} // namespace

class SavedLooksTest : public QObject {
    Q_OBJECT

private slots:
    void opensAndRendersAsItDid_data() {
        QTest::addColumn<QString>("path");
        QVERIFY(!fixtures().isEmpty());
        for (const QFileInfo& file : fixtures()) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }
    void opensAndRendersAsItDid() {
        QFETCH(QString, path);
        const QImage then = QImage(QString(path).replace(".look.json", ".png")).convertToFormat(QImage::Format_ARGB32);
        Shot shot(must(importModel({})));
        shot.look = must(loadLook(path));
        shot.assemble().camera = shot.look.camera.value();
        shot.options = {.size = then.size(), .samples = 4};
        // Drivers differ a little along edges.
        QCOMPARE_LT(countDifferences(shot.render(), then, 8), then.width() * then.height() / 200);

        const Json saved = must(parseJson(QString::fromUtf8(bytesOf(path))));
        const Json again = must(parseJson(QString::fromUtf8(printLook(shot.look, QFileInfo(path).dir())))).flatten();
        const Json flat = saved.flatten();
        for (const auto& [place, value] : flat.items()) {
            QVERIFY2(place == "/version" || again.value(place, Json()) == value, place.c_str());
        }
    }
};

CELSMITH_TEST(SavedLooksTest)
#include "saved_looks_test.moc"
