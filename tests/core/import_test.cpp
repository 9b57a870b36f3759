#include "core/base/files.h"
#include "core/import/helper_process.h"
#include "core/import/import.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QLibrary>

#include <thread>

using namespace celsmith;

namespace {

constexpr auto triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\n";

std::shared_ptr<const Scene> castle(const QString& format) {
    return must(importModel(realModel(QString("kaykit-castle-%1/building_castle_blue.%1").arg(format))));
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void sampleIsSmallAndWhole() {
        double done = 0;
        const auto scene = must(importModel({}, [&](double fraction) {
            done = fraction;
            return true;
        }));
        QCOMPARE(done, 1);
        QCOMPARE_LT(QFileInfo(sampleModelPath).size(), 2'000'000);
        QVERIFY(scene->missingTextures.isEmpty());
        QVERIFY(std::ranges::any_of(scene->materials, [](const ModelMaterial& it) { return it.metallic > 0.5; }));
    }

    void bareMeshRendersWell_data() {
        QTest::addColumn<QString>("path");
        QTest::newRow("obj") << writeScratch("bare.obj", triangle + QByteArray("f 1 2 3\n"));
        QTest::newRow("stl") << writeScratch("bare.stl",
                                             "solid\nfacet normal 0 0 0\nouter loop\nvertex -1 -1 0\nvertex 1 -1 "
                                             "0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n");
        QTest::newRow("ply") << writeScratch(
            "bare.ply",
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement "
            "face 1\nproperty list uchar int vertex_indices\nend_header\n-1 -1 0\n1 -1 0\n0 1 0\n3 0 1 2\n");
    }

    void bareMeshRendersWell() {
        QFETCH(QString, path);
        Shot shot(must(importModel(path)));
        QCOMPARE(shot.render().pixel(135, 135), encoded(glm::vec3(0.8f)));
        QCOMPARE(shot.set("key.azimuth=180 bands.shade=#f00").render().pixel(135, 135), encoded({0.8f, 0, 0}));
    }

    void textureIsFoundFromAnotherMachinesPath() {
        writeScratch("art/textures/skin.png",
                     encodePng(paintedTexture([](glm::vec2) { return QColor(200, 120, 90); }).image->pixels));
        const QString model = writeScratch("art/model/a b.obj", "mtllib m.mtl\nusemtl skin\nvt 0 0\n" +
                                                                    QByteArray(triangle) + "f 1/1 2/1 3/1\n");
        writeScratch("art/model/m.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd C:\\art\\Skin.PNG\n");
        QCOMPARE(Shot(must(importModel(model))).middle(), "#c8785a");
        writeScratch("art/model/m.mtl", "newmtl skin\nmap_Kd gone.png\n");
        QCOMPARE(must(importModel(model))->missingTextures, QStringList("gone.png"));
    }

    void brokenFilesAreNamed() {
        const QByteArray sample = bytesOf(sampleModelPath);
        for (const QString& path :
             {writeScratch("cut.glb", sample.left(sample.size() / 2)), writeScratch("empty.fbx", {}),
              writeScratch("points.obj", triangle), writeScratch("notes.txt", "hello"), scratch("absent.glb")}) {
            VERIFY_CONTAINS(errorOf(importModel(path)), path + ": ");
        }
    }

    void helperThatCrashesOrHangsGivesAMessage() {
#ifdef Q_OS_WIN
        QSKIP("Its helper is a POSIX shell.");
#endif
        const auto causeOf = [](const QString& script, const std::function<bool()>& isWanted = {}) {
            try {
                char byte = 0;
                HelperProcess("sh", {"-c", script}, std::chrono::seconds(2), isWanted).read(&byte, 1);
                return QString(byte);
            } catch (const HelperProcess::Stopped& stopped) {
                return stopped.cause.message;
            }
        };
        QCOMPARE(causeOf("echo y"), "y");
        VERIFY_CONTAINS(causeOf("kill -SEGV $$"), "crashed");
        VERIFY_CONTAINS(causeOf("exec sleep 60"), "2 seconds");
        VERIFY_CONTAINS(causeOf("exec sleep 60", [] { return false; }), "cancelled");
    }

    void readingIsSafeBesideBusyThreads() {
        const QString path = writeScratch("busy.obj", triangle + QByteArray("f 1 2 3\n"));
        std::atomic<int> read = 0;
        {
            const std::jthread allocating([](const std::stop_token& stop) {
                for (int round = 0; !stop.stop_requested();) {
                    encodePng(QImage(8, 8, QImage::Format_RGBA8888));
                    // Choosing a graphics device sets variables.
                    qputenv("CELSMITH_BUSY_" + QByteArray::number(round++ % 2000), "1");
                }
            });
            std::array<std::jthread, 4> readers;
            for (std::jthread& reader : readers) {
                reader = std::jthread([&] {
                    for (int i = 0; i < 10; ++i) {
                        read += int(importModel(path).has_value());
                    }
                });
            }
        }
        QCOMPARE(read.load(), 40);
    }

    void messageNamesTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const QByteArray pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
        QTest::newRow("pointer.glb") << pointer << "Git LFS";
        QTest::newRow("pointer.fbx") << pointer << "Git LFS";
        QTest::newRow("binary.fbx") << QByteArray("Kaydara FBX Binary  \0\x1a\0\xd4\x17\0\0", 27) + QByteArray(200, 0)
                                    << "7.1";
        QTest::newRow("text.fbx") << QByteArray(
                                         "; FBX 6.1.0 project file\nFBXHeaderExtension: {\n FBXVersion: 6100\n}\n")
                                  << "7.1";
        QTest::newRow("a.look.json") << bytesOf(CELSMITH_SOURCE "/tests/fixtures/v1-anime.look.json") << "a look";
    }

    void messageNamesTheCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorOf(importModel(writeScratch(QTest::currentDataTag(), bytes))), cause);
    }

    void missingMaterialLibraryIsNamed() {
        const auto scene =
            must(importModel(writeScratch("lost.obj", "mtllib lost.mtl\n" + QByteArray(triangle) + "f 1 2 3\n")));
        VERIFY_CONTAINS(scene->notes.join('\n'), "lost.mtl");
    }

    void smallFileThatClaimsAHugeMeshIsRefused() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("ASan ends the process where an allocation would throw.");
#elif defined(Q_OS_WIN)
        if (QLibrary::resolve("ntdll", "wine_get_version")) {
            QSKIP("Wine does not enforce a job's memory limit.");
        }
#endif
        const QString path =
            writeScratch("huge.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 900000000\nproperty float "
                                     "x\nproperty float y\nproperty float z\nend_header\n0123456789ab");
        VERIFY_CONTAINS(errorOf(importModel(path)), "needs more than 2048 MB");
    }

    void oneCastleInThreeFormats() {
        SKIP_WITHOUT(realModel("kaykit-castle-fbx"));
        Shot shot(castle("gltf"));
        shot.camera = {.eye = {4, 4, 9}, .target = shot.scene->bounds.centre()};
        const QImage expected = shot.render();
        const glm::vec3 size = shot.scene->bounds.size();
        for (const char* format : {"fbx", "obj"}) {
            shot.scene = castle(format);
            COMPARE_NEAR(glm::distance(shot.scene->bounds.size(), size), 0, 1e-3);
            QCOMPARE_LT(countDifferences(shot.render(), expected, 4), 200);
        }
    }

    void instancesAreCounted() {
        SKIP_WITHOUT(realModel(mage));
        QCOMPARE(must(importModel(realModel(mage)))->triangleCount(), 5683);
        QCOMPARE(must(importModel(realModel("khr-negative-scale/NegativeScaleTest.glb")))->triangleCount(), 7724);
    }
};

CELSMITH_TEST(ImportTest)
#include "import_test.moc"
