#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/io/look_file.h"
#include "tests/support/hlsl.h"
#include "tests/support/parity.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"
#include "tests/support/unity_shaders.h"
#include "tests/support/unreal_code.h"

using namespace celsmith;

namespace {

bool isFinite(const QImage& buffer) {
    return std::ranges::all_of(
        std::span(reinterpret_cast<const float*>(buffer.constBits()), size_t(buffer.sizeInBytes()) / sizeof(float)),
        [](float value) { return std::isfinite(value); });
}

} // namespace

class RandomLooksTest : public QObject {
    Q_OBJECT

private slots:
    void savesLoadsRendersAndExports_data() {
        QTest::addColumn<quint32>("seed");
        for (quint32 seed = 1; seed <= (isFullRun() ? 24 : 4); ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }
    void savesLoadsRendersAndExports() {
        QFETCH(quint32, seed);
        QRandomGenerator random(seed);
        Shot shot(sceneOf({{sphereMesh(16)}, {cubeMesh(), placed({0, -2, 0}), white, "box"}}));
        shot.look = randomLook(random, 160);
        // Near enough for the bounds to fill the picture, since nothing is drawn outside them.
        shot.camera = {{1, 1, 3.6}};
        shot.options.size = {96, 96};
        const QByteArray text = printLook(shot.look, {});
        QCOMPARE(printLook(must(parseLook(text, {})), {}), text);

        shot.render();
        for (const QString& buffer : testRenderer().compiled().screen().buffers) {
            QVERIFY2(isFinite(lastBuffer(buffer)), qPrintable(buffer));
        }
        QVERIFY(isFinite(lastBuffer("picture")));

        // The engine tests hold random looks to our own picture in Godot and three.js.
        const auto back = must(importModel(writeScratch("random.glb", exportOf(shot, "gltf").files.first())));
        QCOMPARE(back->triangleCount(), shot.scene->triangleCount());
        NEEDS(hasGlslang(), "glslang.");
        must(compileUnityShaders(exportOf(shot, "unity")));
        NEEDS(hasUnrealTools(), "Python and clang-22.");
        must(buildInUnrealStandIn(exportOf(shot, "unreal")));
    }
};

CELSMITH_TEST(RandomLooksTest)
#include "random_looks_test.moc"
