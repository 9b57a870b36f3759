#include "core/shot/model_setup.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// The width of the line round a disc, from their areas, in pixels of an image 1080 high.
double ringWidth(const QImage& image) {
    const int whole = countPixels(image, [](QRgb pixel) { return pixel != backdrop; });
    const auto radius = [](int area) { return std::sqrt(area / std::numbers::pi); };
    return (radius(whole) - radius(whole - countPixels(image, isBlack))) * 1080 / image.height();
}

Shot outlined(const Piece& piece) {
    Shot shot(piece);
    shot.options.size = {1080, 1080};
    return shot.set("hull.width=12");
}

double distanceTo(const QImage& image, QPoint from, const PixelTest& test) {
    double nearest = 40;
    for (int i = 0; i < 41 * 41; ++i) {
        const QPoint step(i % 41 - 20, i / 41 - 20);
        nearest = test(image.pixel(from + step)) ? std::min(nearest, std::hypot(step.x(), step.y())) : nearest;
    }
    return nearest;
}

} // namespace

class HullTest : public QObject {
    Q_OBJECT

private slots:
    void cubeHasAnUnbrokenEvenLine() {
        for (const glm::dvec3 eye : {glm::dvec3(0, 0, 9), {5, 4, 7}, {8, 1, 2}}) {
            Shot shot = outlined({cubeMesh()});
            shot.camera = {.eye = eye};
            const QImage image = shot.render();
            QVERIFY2(colorsIn(image).size() <= 4, "The faces shade flat.");
            const auto isFace = [](QRgb pixel) { return pixel != backdrop && !isBlack(pixel); };
            QList<double> widths;
            for (int y = 30; y < 1050; y += 3) {
                for (int x = 30; x < 1050; ++x) {
                    if ((image.pixel(x, y) == backdrop) != (image.pixel(x + 1, y) == backdrop)) {
                        widths << distanceTo(image, {x + int(image.pixel(x, y) != backdrop), y}, isFace) - 1;
                    }
                }
            }
            std::ranges::sort(widths);
            COMPARE_NEAR(widths.first(), 12, 1.5);
            // The rest are the tips of the mitres.
            COMPARE_NEAR(widths[widths.size() * 95 / 100], 12, 1.5);
        }
    }

    void widthIgnoresTheLens() {
        for (const Camera& camera : {Camera{.eye = {0, 0, 10}, .fov = 15}, Camera{.eye = {0, 0, 2.6}, .fov = 60},
                                     Camera{.orthoHeight = 2.7}}) {
            Shot shot = outlined({sphereMesh()});
            shot.camera = camera;
            COMPARE_NEAR(ringWidth(shot.render()), 12, 0.3);
        }
    }

    void widthFollowsTheImageHeight() {
        for (const int height : {540, 1080, 2160}) {
            Shot shot = outlined({sphereMesh()});
            shot.options.size = {height, height};
            COMPARE_NEAR(ringWidth(shot.render()), 12, 0.3);
        }
    }

    void widthInMetres() {
        COMPARE_NEAR(ringWidth(outlined({sphereMesh()}).set("hull.unit=metres hull.width=0.05").render()), 20, 0.3);
    }

    void scaleChangesNothing() {
        const auto render = [](float scale) {
            const glm::mat4 sized = placed({}, glm::vec3(scale));
            Shot shot(sceneOf({{sphereMesh(), sized}, {cubeMesh(), sized * placed({0, -2, 0}, {2, 0.2, 2})}}), "cel");
            shot.options.size = {540, 540};
            shot.camera = {.eye = {1, 2, 5}};
            frameShown(shot.camera, shot.look, *shot.scene, 1);
            return shot.render();
        };
        QCOMPARE_LT(countDifferences(render(1), render(100), 2), 30);
        QCOMPARE_LT(countDifferences(render(1), render(0.01f), 2), 30);
    }

    void unevenScaleKeepsTheWidth() {
        const QImage image = outlined({sphereMesh(), placed({}, {0.2, 1, 0.2})}).render();
        COMPARE_NEAR(lengthAlong(image, {540, 540}, {1080, 540}, isBlack), 12, 1);
        COMPARE_NEAR(lengthAlong(image, {540, 540}, {540, 0}, isBlack), 12, 1);
    }

    void mirroredMeshLooksAlike() {
        const QImage plain = outlined({sphereMesh()}).render();
        Shot mirrored = outlined({sphereMesh(), placed({}, {-1, 1, 1})});
        QCOMPARE_LT(
            countDifferences(plain.transformed(QTransform::fromScale(-1, 1)), mirrored.set("key.azimuth=-35").render()),
            30);
    }

    void colourCanComeFromTheSurface() {
        Shot shot = outlined({sphereMesh(), placed({}), {.baseColor = {1, 0, 0, 1}}});
        const QPoint onLine(540 + 406, 540);
        QCOMPARE(shot.set("hull.color=#123456").render().pixel(onLine), 0xff123456);
        QCOMPARE(shot.set("hull.from_surface=1 hull.darkness=0.5").render().pixel(onLine),
                 encoded({std::pow(0.5f, 2.2f), 0, 0}));
    }

    void cutoutKeepsItsHoles() {
        ModelMaterial leaf{.baseColor = glm::vec4(1), .alphaMode = AlphaMode::Cutout, .twoSided = true};
        leaf.baseMap = paintedTexture(
            [](glm::vec2 uv) { return QColor(255, 255, 255, glm::distance(uv, glm::vec2(0.5f)) < 0.2f ? 0 : 255); });
        for (const double side : {5.0, -5.0}) {
            Shot shot = outlined({cardMesh(), placed({}), leaf});
            shot.camera.eye.z = side;
            const QImage image = shot.render();
            QCOMPARE(image.pixel(540, 540), backdrop);
            QCOMPARE(countPixels(image, isBlack, {145, 145, 790, 790}), 0);
        }

        Shot shadow(sceneOf({{cardMesh(), floorAt(3, 1), leaf}, {cardMesh(), floorAt(0, 3)}}));
        shadow.camera = {.eye = {0, 2, 0}, .fov = 80};
        const QImage floor = shadow.set("key.elevation=90 bands.shade=#00f").render();
        QCOMPARE(floor.pixel(135, 135), 0xffffffff);
        QCOMPARE(floor.pixel(shadow.pixelOf({0.7, 0, 0})), 0xff0000ff);
    }

    void openSurfaceSeenFromBehindIsNotFilled() {
        Shot shot = outlined({cardMesh(), placed({}, {-1, 1, -1})});
        for (const glm::dvec3 eye : {glm::dvec3(0, 0, 9), {6, 3, 6}, {9, 0, 2}}) {
            shot.camera = {.eye = eye};
            QCOMPARE(countPixels(shot.render(), isBlack), 0);
        }
        // From outside, a room shows its far walls.
        shot = outlined({cubeMesh()});
        Mesh room = cubeMesh();
        std::ranges::reverse(room.indices);
        for (Vertex& vertex : room.vertices) {
            vertex.normal = -vertex.normal;
        }
        shot.scene = sceneOf({{room}});
        QCOMPARE_NE(shot.middle(), "#000000");
    }

    void openShellKeepsItsSilhouetteOnly() {
        Shot shot = outlined({farHalfOf(sphereMesh())});
        QCOMPARE(shot.middle(), "#00ff00");
        shot.camera.eye = {-9, 0, 0};
        const QImage image = shot.render();
        COMPARE_NEAR(lengthAlong(image, {540, 540}, {0, 540}, isBlack), 12, 1);
    }

    void openEdgesTakeALineOfFullWidthRoundATip() {
        Mesh tip{.vertices = {{.position = {-0.3, 1, 0}}, {.position = {0, -1, 0}}, {.position = {0.3, 1, 0}}},
                 .indices = {0, 1, 2}};
        Shot shot = Shot(Piece{tip}).set("hull.width=16 hull.thin_small=0");
        QCOMPARE(countPixels(shot.render(), isBlack), 0);
        const QImage lined = shot.set("hull.open_edges=true").render();
        COMPARE_NEAR(lengthAlong(lined, {135, 10}, {135, 60}, isBlack), 4, 0.6);
        // Both sides, a tenth of the way up from the tip.
        COMPARE_NEAR(lengthAlong(lined, {110, 215}, {160, 215}, isBlack), 8, 1.2);
        COMPARE_NEAR(extentOf(lined, isBlack).bottom(), 238, 1);
    }

    void aFlattenedModelKeepsItsHeadAndLosesItsPerspective() {
        Shot shot(sceneOf({{cardMesh(), placed({-1.2, 0, 1}, glm::vec3(0.5)), {.baseColor = {1, 0, 0, 1}}, "near"},
                           {cardMesh(), placed({1.2, 0, -1}, glm::vec3(0.5)), {.baseColor = {0, 0, 1, 1}}, "far"}}));
        shot.withoutLines().camera = {.eye = {0, 0, 3}, .target = {0, 0, 0}, .fov = 90};
        const auto heights = [&] {
            const QImage image = shot.render();
            return glm::dvec2(extentOf(image, [](QRgb it) { return qRed(it) > 60; }).height(),
                              extentOf(image, [](QRgb it) { return qBlue(it) > 60; }).height());
        };
        COMPARE_NEAR(heights().x, 135.0 / 2, 1.5);
        COMPARE_NEAR(heights().y, 135.0 / 4, 1.5);
        shot.look.setup.set("flat_perspective", 1.0);
        COMPARE_NEAR(heights().x, 135.0 / 3, 1.5);
        COMPARE_NEAR(heights().y, 135.0 / 3, 1.5);
    }

    void flatteningLeavesCastShadowsWhereTheyWere() {
        Shot shot = Shot(Piece{cubeMesh(), placed({}, glm::vec3(0.3f))}).withoutLines();
        shot.add("ground").wire("ground.ground", "output.ground").set("ground.size=8 key.azimuth=-90 key.elevation=20");
        shot.camera = {.eye = {0, 1.5, 1.5}, .target = {0.4, 0, 0}, .fov = 70};
        const QImage plain = shot.render();
        shot.look.setup.set("flat_perspective", 1.0);
        const QImage flat = shot.render();
        QCOMPARE_GT(countDifferences(flat, plain), 200);
        const QRect beside(160, 100, 110, 120);
        QCOMPARE_GT(colorsIn(plain.copy(beside)).size(), 1);
        QCOMPARE(countDifferences(flat.copy(beside), plain.copy(beside)), 0);
    }
};

CELSMITH_TEST(HullTest)
#include "hull_test.moc"
