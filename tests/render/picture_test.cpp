#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/presets/library.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

class PictureTest : public QObject {
    Q_OBJECT

private slots:
    void samplesConvergeOnCoverage() {
        // The card's right edge covers a quarter of its column of pixels.
        Shot shot(Piece{cardMesh(), placed({0.0025, 0, 0})});
        shot.set("hull.bypass=true background.color=#000");
        QCOMPARE(colorsIn(shot.render()).size(), 2);
        shot.options.samples = 16;
        COMPARE_NEAR(linearOf(shot.render().pixel(235, 135)).r, 0.25, 1 / 16.0);
    }

    void frameInMotionIsSmoothed() {
        Shot shot(Piece{sphereMesh()});
        const QImage rough = shot.render();
        shot.options.smoothEdges = true;
        const QImage smoothed = shot.render();
        shot.options = {.size = shot.options.size, .samples = 64};
        const QImage refined = shot.render();
        QCOMPARE_LT(countDifferences(smoothed, refined, 90), countDifferences(rough, refined, 90) * 3 / 4);
    }

    void transparentBackgroundLeavesNoFringe() {
        Shot shot(Piece{sphereMesh()});
        shot.set("hull.bypass=true surface.color=#ff8000").options = {.size = {270, 270}, .transparent = true};
        const QImage image = shot.render();
        QCOMPARE(qAlpha(image.pixel(0, 0)), 0);
        QCOMPARE_GT(countPixels(image, [](QRgb pixel) { return qAlpha(pixel) % 255 > 0; }), 400);
        QCOMPARE(
            countPixels(image,
                        [](QRgb pixel) { return qAlpha(pixel) > 0 && difference(pixel | 0xff000000, 0xffff8000) > 1; }),
            0);
    }

    void backgroundImageIsCroppedToFit() {
        const TextureSlot stripes = paintedTexture([](glm::vec2 uv) { return uv.y < 0.4f ? Qt::red : Qt::blue; });
        Shot shot(Piece{cardMesh(), placed({}, glm::vec3(0.1f))});
        shot.options.size = {400, 200};
        shot.set("background.file=" + writeScratch("stripes.png", encodePng(stripes.image->pixels)));
        COMPARE_NEAR(
            extentOf(shot.render(), [](QRgb pixel) { return qRed(pixel) > 187 && qGreen(pixel) == 0; }).height(), 60,
            1);
    }

    void splitShowsBeforeThenAfter() {
        Shot shot(Piece{sphereMesh()});
        const auto view = [&](const char* name) {
            shot.options.view = name;
            return shot.render();
        };
        const QRect left(0, 0, 135, 270);
        QCOMPARE(view("split").copy(left), view("before").copy(left));
        QCOMPARE(view("split").copy(left.translated(135, 0)), view("final").copy(left.translated(135, 0)));
        QCOMPARE_GT(colorsIn(view("before")).size(), 100);
    }

    void coverageHoldsEveryPixel() {
        // A slanting spindle, which fills little of its bounds, and which its clip has turned.
        Mesh spindle = sphereMesh();
        for (Vertex& vertex : spindle.vertices) {
            vertex.position = vertex.position * glm::vec3(1, 0.15, 0.15) + glm::vec3(0, vertex.position.x, 0);
        }
        Shot shot(riggedSceneOf({Piece{spindle}}));
        shot.options.size = {1080, 1080};
        shot.look.clip = "turn";
        shot.look.time = 0.4;
        ImageCache images;
        const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
        for (int turn = 0; turn < 3; ++turn) {
            shot.camera.orbit(20, 10);
            Coverage coverage;
            coverage.update(compiled, compiled.reach(), shot.camera, Crop::of(shot.options.size));
            shot.render();
            const QImage drawn = lastBuffer("scene");
            int marked = 0;
            for (int y = 0; y < drawn.height(); ++y) {
                for (int x = 0; x < drawn.width(); ++x) {
                    const bool isMarked = drawn.pixelColor(x, y).alpha() > 0;
                    const bool isCovered = coverage.model().contains(QPoint(x, y));
                    QVERIFY(isCovered || !isMarked);
                    marked += int(isMarked);
                }
            }
            QCOMPARE_GT(marked, 10'000);
            QCOMPARE_LT(coverage.model().width(), drawn.width());
        }
    }

    void rehearsalDrawsEveryStepAndKeepsNoModel() {
        Shot shot = framedShot({}, "anime", {270, 270});
        shot.chain("ink");
        const auto steps = [] {
            return testRenderer().gpu().takeSteps() | std::views::keys | std::ranges::to<QList>();
        };
        const QImage picture = shot.render();
        const QList<QString> drawn = steps();
        std::weak_ptr<const Mesh> mesh;
        {
            ImageCache images;
            ShaderCache shaders(bestBackend());
            const auto scene = must(importModel({}));
            mesh = scene->instances.front().mesh;
            must(testRenderer().rehearse({must(bakeLook(shot.look, scene, images, shaders))}));
        }
        QCOMPARE(steps(), drawn);
        QVERIFY(mesh.expired());
        QCOMPARE(shot.render(), picture);
    }

    void backendsAgree_data() {
        QTest::addColumn<QString>("look");
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                QTest::newRow(qPrintable(preset.name)) << preset.name;
            }
        }
    }

    void backendsAgree() {
        NEEDS(Device::open(QRhi::Vulkan) && Device::open(QRhi::OpenGLES2), "both Vulkan and OpenGL.");
        QFETCH(QString, look);
        Shot shot = framedShot({}, look, {480, 540});
        shot.options.samples = 4;
        const QImage vulkan = shot.render(QRhi::Vulkan);
        const int covered = countPixels(vulkan, [](QRgb pixel) { return pixel != backdrop; });
        QCOMPARE_GT(covered, 1000);
        QCOMPARE_LT(countDifferences(vulkan, shot.render(QRhi::OpenGLES2), 4), covered / 100);
    }
};

CELSMITH_TEST(PictureTest)
#include "picture_test.moc"
