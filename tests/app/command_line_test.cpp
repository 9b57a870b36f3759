#include "core/base/files.h"
#include "core/base/json.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "tests/support/gltf_maker.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QDir>
#include <QDirListing>
#include <QProcess>

using namespace celsmith;

namespace {

struct Run {
    int status;
    QString out;
    QString errors;
};

/// In the scratch folder, with no display and nothing else in the environment.
Run celsmithRun(const QString& arguments, const QString& locale = "C") {
    QProcess process;
    QProcessEnvironment environment = bareEnvironment();
    environment.insert("LC_ALL", locale);
    environment.insert("LOCPATH", scratch("."));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratch("."));
    process.start(CELSMITH_PROGRAM, QProcess::splitCommand(arguments));
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        writeScratch("card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 2 0\nv -1 2 0\nf 1 2 3 4\n");
        writeScratch("bad.look.json", "{");
    }

    void rendersQuietlyWithNoDisplay() {
        const Run run =
            celsmithRun("render card.obj -o a.png --look basic --size 80x40 --samples 1 --set bands.color=#336699 "
                        "--set hull.width=0 --eye 1,0,5 --target 1,0,0 --ortho 1 --background #102030");
        QCOMPARE(run.errors + run.out, "");
        QCOMPARE(run.status, 0);
        const QImage image(scratch("a.png"));
        QCOMPARE(image.size(), QSize(80, 40));
        QCOMPARE(extentOf(image, [](QRgb pixel) { return pixel == 0xff336699; }), QRect(0, 0, 40, 40));
        QCOMPARE(image.pixel(60, 20), 0xff102030);
    }

    /// When a look changes on purpose, renew the pictures with `celsmith doctor -o resources/doctor`.
    void doctorFindsItsPicturesAlike() {
        const Run run = celsmithRun("doctor -o doctor");
        QVERIFY2(run.status == 0, qPrintable(run.out + run.errors));
        VERIFY_CONTAINS(run.out, "(Vulkan)\nDriver: ");
        QCOMPARE(run.out.count("matches, "), 4);
        QCOMPARE(QImage(scratch("doctor/cel.png")).size(), QSize(256, 320));

        const Run refused = celsmithRun("doctor --backend metal");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.out, "FAILS: metal is not available");
    }

    void decimalCommaLocaleGivesTheSameFiles() {
        NEEDS(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch("de_DE.UTF-8")}) == 0,
              "the sources of glibc's locales.");
        writeScratch("企画/half.obj", "v -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0 1.5 0\nf 1 2 3\n");
        QCOMPARE(celsmithRun("export 企画/half.obj --look manga --to json -o 企画/a.look.json").status, 0);
        for (const QString target : {"json", "gltf", "godot", "blender", "three", "unity", "unreal", "custom"}) {
            const auto exportIn = [&](const QString& locale) {
                const QString folder = target + ' ' + locale;
                const Run run = celsmithRun(QString("export --look 企画/a.look.json --set key.intensity=0.75 --eye "
                                                    "0.5,0.5,4.5 --size 32x32 --to %1 -o \"%2/out%3\"")
                                                .arg(target, folder,
                                                     target == "json"   ? ".look.json"
                                                     : target == "gltf" ? ".glb"
                                                                        : ""),
                                            locale);
                QMap<QString, QByteArray> files{{"errors", run.errors.toUtf8()}};
                for (const auto& file : QDirListing(scratch(folder), QDirListing::IteratorFlag::Recursive |
                                                                         QDirListing::IteratorFlag::FilesOnly)) {
                    files[QDir(scratch(folder)).relativeFilePath(file.filePath())] = bytesOf(file.filePath());
                }
                return files;
            };
            const auto plain = exportIn("C");
            QVERIFY2(plain.size() > 1 && exportIn("de_DE.UTF-8") == plain, qPrintable(target + plain["errors"]));
        }
    }

    void exportedLookRendersTheSame() {
        const QString options = " card.obj --set bands.shade=#f00 --set key.azimuth=170 --fov 50";
        QCOMPARE(celsmithRun("export --to json -o out/a.look.json" + options).status, 0);
        QCOMPARE(celsmithRun("render -o direct.png --size 64x64 --eye 1,1,6" + options).status, 0);
        QCOMPARE(celsmithRun("render -o saved.png --size 64x64 --eye 1,1,6 --look out/a.look.json").status, 0);
        QCOMPARE(QImage(scratch("saved.png")), QImage(scratch("direct.png")));
        QCOMPARE(celsmithRun("export --to json --look basic -o plain.look.json").status, 0);
        QVERIFY(!must(loadLook(scratch("plain.look.json"))).model);
    }

    void infoListAndBench() {
        const Json info = must(parseJson(celsmithRun("info card.obj").out));
        QVERIFY(info["triangles"] == 2 && info["size"] == Json({2, 3, 0}) && info["missing_textures"].empty());
        VERIFY_CONTAINS(celsmithRun("list").out, "forward-toon");
        const Json bench = must(parseJson(celsmithRun("bench card.obj --frames 2 --size 64x64").out));
        QVERIFY(bench["frame_ms"].is_number() && bench["device"].is_string());
    }

    void clipTimeAndDefaultLookOfRealModels() {
        SKIP_WITHOUT(realModel(mage));
        QCOMPARE(celsmithRun(
                     QString("export \"%1\" --to json -o posed.look.json --clip cheer --time 0.5").arg(realModel(mage)))
                     .status,
                 0);
        const Look posed = must(loadLook(scratch("posed.look.json")));
        QVERIFY(posed.clip == "Cheer" && posed.time == 0.5);
        VERIFY_CONTAINS(celsmithRun("render -o no.png --look posed.look.json --clip Cheeer").errors,
                        "did you mean \"Cheer\"");
        celsmithRun(QString("export \"%1\" --to json -o cube.look.json").arg(realModel("mtoon1-cube/cube.gltf")));
        VERIFY_CONTAINS(bytesOf(scratch("cube.look.json")), "\"type\": \"mtoon\"");
    }

    void exportLeavesAndNamesEditedFiles() {
        QCOMPARE(celsmithRun("export card.obj --to godot -o game").status, 0);
        writeScratch("game/main.tscn", "mine");
        VERIFY_CONTAINS(celsmithRun("export card.obj --to godot -o game").errors, "main.tscn");
        QCOMPARE(bytesOf(scratch("game/main.tscn")), "mine");
        QCOMPARE(celsmithRun("export card.obj --to godot -o game --force").status, 0);
    }

    void noOutputReplacesWhatTheJobRead() {
        writeScratch("own/skin.png", encodePng(QImage(2, 2, QImage::Format_RGB32)));
        GltfMaker maker;
        maker.json["materials"].push_back(
            {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", maker.addTexture({Qt::red})}}}}}});
        maker.json["images"][0] = {{"uri", "skin.png"}};
        maker.addNode({{"mesh", maker.addCard({{"material", 0}})}});
        maker.written("own/a.glb");
        QVERIFY(QFile::link(scratch("own"), scratch("link")) &&
                QFile::link(scratch("own/a.glb"), scratch("own/alias.json")));
        QCOMPARE(celsmithRun("export own/a.glb --to json -o own/a.look.json").status, 0);
        QVERIFY(QFile::link(scratch("own/a.look.json"), scratch("own/look.glb")));
        const auto contents = [] {
            return bytesOf(scratch("own/a.glb")) + bytesOf(scratch("own/skin.png")) +
                   bytesOf(scratch("own/a.look.json"));
        };
        const QByteArray before = contents();
        for (const char* call :
             {"export own/a.glb --to json -o own/a.glb", "export own/a.glb --to json -o own/alias.json",
              "export own/a.glb --to gltf -o link/a.glb --force",
              "export --look own/a.look.json --to gltf -o own/look.glb", "render own/a.glb --size 8x8 -o own/skin.png",
              "render own/a.glb --size 8x8 -o own/new/../skin.png"}) {
            QVERIFY2(celsmithRun(call).status > 0 && contents() == before, call);
        }
        QCOMPARE(celsmithRun("export --look own/a.look.json --set hull.width=7 --to json -o own/a.look.json").status,
                 0);
        QCOMPARE(must(loadLook(scratch("own/a.look.json"))).find("hull")->number("width"), 7);
    }

    void secondExportIntoAFolderDeletesNothing() {
        const auto filesIn = [](const QString& folder) {
            QSet<QString> paths;
            for (const auto& file : QDirListing(scratch(folder), QDirListing::IteratorFlag::Recursive)) {
                paths << file.filePath();
            }
            return paths;
        };
        writeScratch("other.obj", bytesOf(scratch("card.obj")));
        QCOMPARE(celsmithRun("export card.obj --look manga --to godot -o both --size 8x8").status, 0);
        const QSet<QString> first = filesIn("both");
        writeScratch("elsewhere/card.obj", bytesOf(scratch("card.obj")));
        VERIFY_CONTAINS(celsmithRun("export elsewhere/card.obj --to godot -o both --size 8x8").errors,
                        "another model or target");
        QCOMPARE(filesIn("both"), first);
        for (const QString call : {"other.obj --to godot", "card.obj --to three"}) {
            QCOMPARE(celsmithRun("export -o both --size 8x8 --force " + call).status, 0);
            QVERIFY(filesIn("both").contains(first));
        }
    }

    void modelsShareAFolderInOneCallOrMany() {
        writeScratch("second.obj", bytesOf(scratch("card.obj")));
        const auto shadersIn = [](const QString& folder) {
            return QDir(scratch(folder + "/shaders")).entryList(QDir::Files);
        };
        const QString options = " --look manga --to godot --size 8x8 -o ";
        QCOMPARE(celsmithRun("export card.obj second.obj" + options + "at_once").status, 0);
        QCOMPARE(celsmithRun("export card.obj" + options + "in_turn").status, 0);
        const QStringList ofOne = shadersIn("in_turn");
        const QByteArray main = bytesOf(scratch("in_turn/main.tscn"));
        QCOMPARE(celsmithRun("export second.obj" + options + "in_turn").status, 0);
        for (const QString folder : {"at_once", "in_turn"}) {
            QCOMPARE(QDir(scratch(folder + "/models")).entryList({"*.tscn"}),
                     (QStringList{"card.tscn", "second.tscn"}));
            QCOMPARE(shadersIn(folder), ofOne);
            QCOMPARE(bytesOf(scratch(folder + "/main.tscn")), main);
        }
    }

    void relinkStaysWithItsModel() {
        const auto modelIn = [](const QString& folder) {
            writeScratch(folder + "/a.mtl", "newmtl " + folder.toUtf8() + "\nKd 1 1 1\nmap_Kd diffuse.png\n");
            return writeScratch(folder + "/a.obj", "mtllib a.mtl\nusemtl " + folder.toUtf8() +
                                                       "\nvt 0 0\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1/1 2/1 3/1\n");
        };
        const auto paint = [](const QString& name, const QColor& color) {
            QImage image(1, 1, QImage::Format_RGB32);
            image.fill(color);
            return writeScratch(name, encodePng(image));
        };
        Look look = must(findLook("basic"));
        look.model = modelIn("knight");
        look.importOptions.relinks["diffuse.png"] = paint("red.png", Qt::red);
        must(saveLook(look, scratch("knight.look.json")));
        paint("witch/diffuse.png", Qt::blue);
        for (const auto& [model, color] : {std::pair{*look.model, "#ff0000"}, {modelIn("witch"), "#0000ff"}}) {
            QCOMPARE(
                celsmithRun(
                    QString(
                        "render \"%1\" --look knight.look.json --size 64x64 --eye 0,0,5 --target 0,0,0 -o relinked.png")
                        .arg(model))
                    .status,
                0);
            QCOMPARE(QImage(scratch("relinked.png")).pixelColor(32, 32).name(), color);
        }
    }

    void presetExportsAloneWithItsReferencePicture() {
        QCOMPARE(celsmithRun("export --preset glossy --to unity -o glossy --size 64x64").status, 0);
        VERIFY_CONTAINS(bytesOf(scratch("glossy/Materials/sample/toon_Ball.mat")), "specular_strength: 0.7");
        QCOMPARE(QImage(scratch("glossy/reference.png")).size(), QSize(64, 64));
        QCOMPARE(celsmithRun("export --preset rig/sunset --to json -o sunset.look.json").status, 0);
        QVERIFY(must(loadLook(scratch("sunset.look.json"))).kind == LookKind::Rig);
    }

    void framesSheetsAndSplits() {
        const QString small = " card.obj --size 96x64 --samples 1";
        VERIFY_CONTAINS(celsmithRun("render -o farm/t.png --turntable 8 --frames 7-8 --progress" + small).errors,
                        "50%");
        QCOMPARE(QDir(scratch("farm")).entryList(QDir::Files), QStringList({"t.0007.png", "t.0008.png"}));
        QCOMPARE(celsmithRun("render -o sheet.png --sheet sunset --sheet look/ink" + small).status, 0);
        QCOMPARE(celsmithRun("render -o same.png --against cel --split difference" + small).status, 0);
        QCOMPARE(colorsIn(QImage(scratch("same.png"))), QSet<QRgb>{0xff000000});
    }

    void failures_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("render gone.glb -o no.png") << 1 << "gone.glb";
        QTest::newRow("render --look bad.look.json -o no.png") << 1 << "bad.look.json: line 1";
        QTest::newRow("render --size 8x8 -o card.obj/no.png") << 1 << "cannot be written";
        QTest::newRow("render") << 2 << "-o";
        QTest::newRow("render -o no.png --turntable 4 --frames 5") << 1 << "1 to 4";
        QTest::newRow("render -o no.png --turntable 4 --passes") << 2 << "only one";
        QTest::newRow("export -o no.json --to json --preset cel") << 1 << "look/cel or material/cel";
        QTest::newRow("export card.obj -o no.png --to json") << 2 << ".look.json";
        QTest::newRow("export card.obj -o no.gltf --to gltf") << 2 << ".glb";
        QTest::newRow("export card.obj -o no.vrm --to gltf") << 2 << ".glb";
        QTest::newRow("render card.obj -o no.jpg") << 2 << ".png";
        QTest::newRow("rendr") << 2 << "did you mean \"render\"";
        QTest::newRow("render -o no.png --look cell") << 2 << "did you mean \"cel\"";
        QTest::newRow("render -o no.png --set hull.widht=2") << 2 << "did you mean \"width\"";
        QTest::newRow("render -o no.png --set hull.width=nan") << 2 << "expected a number";
        QTest::newRow("render -o no.png --size 99999x10") << 2 << "--size";
        QTest::newRow("render -o no.png --eye 1,2") << 2 << "X,Y,Z";
        QTest::newRow("export -o no.png --to maya") << 2 << "godot";
    }

    void failures() {
        QFETCH(int, status);
        QFETCH(QString, message);
        const Run run = celsmithRun(QTest::currentDataTag());
        QCOMPARE(run.status, status);
        VERIFY_CONTAINS(run.errors, message);
        QCOMPARE(run.errors.count('\n'), 1);
        QCOMPARE(QDir(scratch({})).entryList({"no.*"}), QStringList());
    }

    void presetIsAppliedBeforeValuesAreSet() {
        QCOMPARE(celsmithRun("export --apply rig/sunset --set key.azimuth=12 --to json -o sunset.look.json").status, 0);
        const Look look = must(loadLook(scratch("sunset.look.json")));
        QCOMPARE(look.find("key")->get<Color>("color"),
                 must(findPreset("rig/sunset")).find("key")->get<Color>("color"));
        QCOMPARE(look.find("key")->number("azimuth"), 12);
        VERIFY_CONTAINS(celsmithRun("render --apply rig/sunsett -o no.png").errors, "sunset\"");
    }

    void aWholeLookKeepsWhatWasSetForModelsThatAreNotRead() {
        QCOMPARE(celsmithRun("export card.obj --add meadow@0,0,0 --to json -o field.look.json").status, 0);
        QCOMPARE(celsmithRun("export --look field.look.json --apply look/noir --to json -o dark.look.json").status, 0);
        QVERIFY(must(loadLook(scratch("field.look.json"))).find("lawn"));
        QVERIFY(must(loadLook(scratch("dark.look.json"))).find("lawn"));
    }

    void posesAndAddedModelsAreChecked() {
        QCOMPARE(celsmithRun("render --pose wave --add card.obj@2,0,0,30 --size 64x64 -o set.png").status, 0);
        VERIFY_CONTAINS(celsmithRun("render --pose wav -o set.png").errors, "wave");
        VERIFY_CONTAINS(celsmithRun("render card.obj --pose wave -o set.png").errors, "not known as a humanoid");
        VERIFY_CONTAINS(celsmithRun("render --add card.obj@1,2 -o set.png").errors, "FILE@X,Y,Z");
    }
};

CELSMITH_TEST(CommandLineTest)
#include "command_line_test.moc"
