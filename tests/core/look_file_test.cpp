#include "core/look/edit/editing.h"
#include "core/look/edit/setting.h"
#include "core/look/io/look_file.h"
#include "core/look/io/node_manual.h"
#include "core/look/io/schema.h"
#include "core/look/presets/library.h"
#include "tests/support/test.h"

#include <QStringEncoder>

using namespace celsmith;

namespace {

QByteArray basicText() {
    return printLook(must(findLook("basic")), {});
}

} // namespace

class LookFileTest : public QObject {
    Q_OBJECT

private slots:
    void everyNodeAndPresetKeepsItsBytes() {
        Look everything = must(findLook("cel"));
        for (const NodeType& type : nodeCatalog()) {
            if (!type.isRoot && type.id != "material") {
                addNode(everything, type.id, type.inMaterial ? "toon" : "");
            }
        }
        everything.model = scratch("models/模型 one.glb");
        everything.camera = Camera{{0.1, 1.0 / 3, 5}, {}, 42.5};
        everything.hiddenObjects = {"a \"quoted\"\nname"};
        must(applySetting(everything, "image.file=" + scratch("looks/a.png")));
        std::vector<Preset> looks = builtInPresets();
        looks.push_back({.contents = everything});
        for (const Preset& preset : looks) {
            must(saveLook(preset.contents, scratch("looks/first.look.json")));
            const Look loaded = must(loadLook(scratch("looks/first.look.json")));
            must(saveLook(loaded, scratch("looks/second.look.json")));
            QCOMPARE(bytesOf(scratch("looks/second.look.json")), bytesOf(scratch("looks/first.look.json")));
            QVERIFY(loaded.nodes == preset.contents.nodes);
        }
        VERIFY_CONTAINS(bytesOf(scratch("looks/first.look.json")), "\"../models/模型 one.glb\"");
    }

    void oneSliderIsOneLine() {
        Look look = must(findLook("basic"));
        must(applySetting(look, "bands.threshold=0.62"));
        QCOMPARE(printLook(look, {}), basicText().replace("\"threshold\": 0.5,", "\"threshold\": 0.62,"));
    }

    void greySurvivesAsPicked() {
        Look look = must(findLook("basic"));
        must(applySetting(look, "bands.shade=#808080"));
        const Color grey = must(parseLook(printLook(look, {}), {})).find("bands")->get<Color>("shade");
        QCOMPARE(grey.hex(), "#808080");
        COMPARE_NEAR(grey.linear().g, 0.2159, 1e-4);
    }

    void filesAsEditorsSaveThem() {
        const QByteArray utf16 =
            QStringEncoder(QStringConverter::Utf16, QStringConverter::Flag::WriteBom)(QString(basicText()));
        for (const QByteArray& bytes : {QByteArray("\xef\xbb\xbf" + basicText()), basicText().replace("\n", "\r\n"),
                                        utf16, basicText().replace("#8f8fb8", "#8F8FB8")}) {
            QCOMPARE(printLook(must(loadLook(writeScratch("edited.look.json", bytes))), {}), basicText());
        }
    }

    void badFilesNameThePlaceAndCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* before, const char* after, const char* message) {
            QTest::newRow(message) << basicText().replace(before, after) << QString(message);
        };
        row("\"width\"", "\"widht\"", R"(nodes.hull.values: "widht" is unknown; did you mean "width"?)");
        row("\"threshold\": 0.5", "\"threshold\": 7", "nodes.bands.values.threshold: expected a number from 0 to 1");
        row("\"threshold\": 0.5", R"("threshold": 0.5, "threshold": 0.6)", "\"threshold\" is given twice");
        row("#8f8fb8", "blue", "nodes.bands.values.shade: expected a colour");
        row("\"toon_bands\"", "\"toon_band\"", "nodes.bands.type");
        row("\"model.color\"", "\"bands.color\"", "would make a loop");
        row("\"model.color\"", "\"hull.hull\"", "gives a hull");
        row("\"version\": 2", "\"version\": 99", "saved by a newer Celsmith");
        row("\"version\": 2,", "\"version\": 2", "line 4");
        row("\"version\": 2,", "\"version\": 2, // mine", "line 3: JSON allows no comments");
        row("\"version\": 2,", "\"version\": 2, \"hidden\": [\"hat\",],", "line 3: JSON allows no trailing comma");
        row("\"version\": 2,", "\"version\": 2, \"hidden\": [\"caf\xe9\"],", "line 3: this is not UTF-8");
        QTest::newRow("pointer") << QByteArray("version https://git-lfs.github.com/spec/v1\n") << "Git LFS";
        row("celsmith-look", "other", "not a Celsmith look");
        QTest::newRow("deep") << QByteArray(100000, '[') << "nested";
        QTest::newRow("large") << QByteArray(65 << 20, ' ') << "limit of 64 MB";
        QByteArray wide = "{";
        for (int key = 0; key < 500'000; ++key) {
            wide += '"' + QByteArray::number(key) + "\": 0,";
        }
        QTest::newRow("wide") << wide << "more than 10000 keys";
    }

    void badFilesNameThePlaceAndCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const QString error = errorOf(loadLook(writeScratch("bad.look.json", bytes)));
        VERIFY_CONTAINS(error, "bad.look.json");
        VERIFY_CONTAINS(error, message);
    }

    void lookSavedThroughALinkedFolderFindsItsModel() {
#ifdef Q_OS_WIN
        QSKIP("Qt makes a shortcut here, and a true link needs a privilege.");
#endif
        Look look = must(findLook("basic"));
        look.model = writeScratch("project/models/a.obj", "model");
        QVERIFY(QDir().mkpath(scratch("drive/deep/looks")) &&
                QFile::link(scratch("drive/deep/looks"), scratch("project/looks")));
        must(saveLook(look, scratch("project/looks/a.look.json")));
        for (const char* path : {"project/looks/a.look.json", "drive/deep/looks/a.look.json"}) {
            QCOMPARE(bytesOf(*must(loadLook(scratch(path))).model), "model");
        }
    }

    void manualListsTodaysNodes() {
        QVERIFY2(bytesOf(CELSMITH_SOURCE "/docs/look.schema.json") == printJson(lookSchema()),
                 "Run ./dev run manual docs");
        QVERIFY2(QString(bytesOf(CELSMITH_SOURCE "/docs/nodes.md")) == nodeReference(), "Run ./dev run manual docs");
        for (const NodeType& type : nodeCatalog()) {
            QVERIFY2(!exampleOf(type) || QFile::exists(CELSMITH_SOURCE "/docs/" + examplePicturePath(type)),
                     qPrintable(type.id));
        }
    }
};

CELSMITH_TEST(LookFileTest)
#include "look_file_test.moc"
