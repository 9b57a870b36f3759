#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Piece layer(const glm::mat4& transform, glm::vec3 color, const QString& name) {
    return {cardMesh(), transform, {.baseColor = {color, 0.5}, .alphaMode = AlphaMode::Blend, .twoSided = true}, name};
}

/// Red lies 5 mm in front of blue. Their centres are far apart, so that sorting by centres fails.
Shot twoLayers(bool inOneMesh) {
    Piece red = layer(placed({0.8, 0, 0.005}), {1, 0, 0}, "red");
    const Piece blue = layer(placed({-0.8, 0, 0}), {0, 0, 1}, "blue");
    if (inOneMesh) {
        red.mesh.indices.insert(red.mesh.indices.end(), {4, 5, 6, 4, 6, 7});
        red.material.baseColor = {1, 1, 1, 0.5};
        for (size_t i = 0; i < 4; ++i) {
            red.mesh.vertices[i].color = {1, 0, 0, 1};
            red.mesh.vertices.push_back({.position = red.mesh.vertices[i].position - glm::vec3(1.6, 0, 0.005),
                                         .normal = {0, 0, 1},
                                         .color = {0, 0, 1, 1}});
        }
    }
    return Shot(inOneMesh ? sceneOf({red}) : sceneOf({red, blue})).set("bands.bypass=true background.color=#000");
}

const auto redOverBlue = [] { return encoded({0.5, 0, 0.25}); };
const auto blueOverRed = [] { return encoded({0.25, 0, 0.5}); };

} // namespace

class TransparencyTest : public QObject {
    Q_OBJECT

private slots:
    void closeLayersKeepTheirOrder() {
        for (const bool inOneMesh : {false, true}) {
            for (const double azimuth : {-70, -30, 0, 30, 70, 130, 230}) {
                Shot shot = twoLayers(inOneMesh);
                shot.camera = {.eye = directionFrom(azimuth, 10) * 5.0};
                // One half lies exactly between two steps of sRGB.
                QCOMPARE_LE(difference(shot.render().pixel(135, 135), azimuth < 90 ? redOverBlue() : blueOverRed()), 1);
            }
        }
    }

    void queueOffsetAndDepthWriteAreObeyed() {
        Shot shot = twoLayers(false);
        assignPart(shot.look, {"blue"}, addMaterialLike(shot.look, "late", "toon"));
        QCOMPARE(shot.set("surface_2.queue_offset=1").render().pixel(135, 135), blueOverRed());
        QCOMPARE(shot.set("surface.depth_write=true hull.bypass=true").render().pixel(135, 135), encoded({0.5, 0, 0}));
    }

    void decalLeavesTheFaceOpaque() {
        Shot shot(sceneOf({{sphereMesh()}, layer(placed({0.8, 0, 1.01}, glm::vec3(0.5)), {1, 0, 0}, "blush")}));
        shot.set("bands.bypass=true hull.bypass=true").options = {.size = {270, 270}, .transparent = true};
        const QImage image = shot.render();
        QCOMPARE(image.pixel(200, 135), encoded({1, 0.5, 0.5}));
        QCOMPARE_LE(difference(image.pixel(255, 135), 0x80ff0000), 1);
        QCOMPARE(countPixels(image, [](QRgb pixel) { return qAlpha(pixel) > 0 && qRed(pixel) < 254; }), 0);
    }

    void decalTakesNoHullLinesOrShadow() {
        Shot shot(sceneOf({{cardMesh()}, layer(placed({0, 0, 0.3}, glm::vec3(0.5)), {1, 1, 1}, "decal")}));
        QCOMPARE(colorsIn(shot.chain("ink").render().copy(50, 50, 170, 170)), QSet<QRgb>({0xffffffff}));
    }
};

CELSMITH_TEST(TransparencyTest)
#include "transparency_test.moc"
