#include "core/files.h"
#include "core/import/import.h"
#include "core/import/trial_run.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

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
        float done = 0;
        const auto scene = must(importModel({}, [&](float fraction) { done = fraction; }));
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

    void readerThatCrashesOrHangsGivesAMessage() {
        constexpr size_t memory = 100 << 20;
        VERIFY_CONTAINS(errorOf(trialRun([]() -> std::string { std::abort(); }, 10, memory)), "crashed");
        const auto hang = [] {
            std::this_thread::sleep_for(std::chrono::minutes(1));
            return std::string();
        };
        VERIFY_CONTAINS(errorOf(trialRun(hang, 1, memory)), "did not end");
        QCOMPARE(errorOf(trialRun([] { return "no faces"; }, 10, memory)), "no faces");
        QVERIFY(trialRun([] { return ""; }, 10, memory));
    }

    void smallFileThatClaimsAHugeMeshIsRefused() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("ASan ends the process where an allocation would throw.");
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
