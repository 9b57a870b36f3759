#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/shot_pose.h"
#include "tests/support/outdoors.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

using namespace celsmith;

namespace {

/// Shows one output of a new node.
Shot unlit(const auto& model, const QString& type, const QString& output) {
    return Shot(model).withoutLines().add(type).wire(type + '.' + output, "surface.color");
}

double levelAt(const Shot& shot, glm::vec3 point) {
    return linearOf(shot.render().pixel(shot.pixelOf(point))).g;
}

/// A blended pane, and behind its middle third an opaque slope that falls away to the right.
std::shared_ptr<const Scene> paneOverASlope(float behind = 0.4f) {
    const glm::mat4 slope = glm::rotate(placed({0, 0, -behind}), std::atan(0.2f), {0, 1, 0});
    return sceneOf({{cardMesh(), glm::mat4(1), {.baseColor = glm::vec4(1), .alphaMode = AlphaMode::Blend}, "pane"},
                    {cardMesh(), glm::scale(slope, {1, 0.4, 1})}});
}

/// Small cards that face every way, scattered over a ball.
Mesh ballOfLeaves() {
    QRandomGenerator random(1);
    const auto anyWay = [&] {
        const double height = 2 * random.generateDouble() - 1;
        const double turn = glm::two_pi<double>() * random.generateDouble();
        return glm::vec3(glm::dvec2(std::cos(turn), std::sin(turn)) * std::sqrt(1 - height * height), height);
    };
    Mesh leaves;
    for (std::uint32_t i = 0; i < 3 * 9000; i += 3) {
        const glm::vec3 centre = 0.95f * anyWay();
        for (const std::uint32_t corner : {i, i + 1, i + 2}) {
            leaves.vertices.push_back({.position = centre + 0.12f * anyWay()});
            leaves.indices.push_back(corner);
        }
        const std::span corners = std::span(leaves.vertices).last(3);
        const glm::vec3 normal = glm::normalize(
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
        std::ranges::for_each(corners, [&](Vertex& vertex) { vertex.normal = normal; });
    }
    return leaves;
}

} // namespace

class EnvironmentTest : public QObject {
    Q_OBJECT

private slots:
    void positionAndTimeAreInMetresAndSeconds() {
        Shot shot = unlit(Piece{cardMesh(), placed({0.2, 0, 0})}, "position", "x");
        COMPARE_NEAR(levelAt(shot, {0.7, 0, 0}), 0.7, 0.015);
        COMPARE_NEAR(levelAt(shot.set("position.space=object"), {0.7, 0, 0}), 0.5, 0.015);
        shot = unlit(Piece{cardMesh()}, "time", "loop").set("time.speed=0.5");
        shot.look.time = 2.5;
        COMPARE_NEAR(levelAt(shot, {}), 0.25, 0.005);
        QCOMPARE(playDuration(shot.look, *shot.scene), 10.0f);
        QCOMPARE(playDuration(Shot(shot.scene).look, *shot.scene), 0.0f);
    }

    void aBlendedSurfaceKnowsHowFarTheOpaqueOneBehindItLies() {
        Shot shot = unlit(paneOverASlope(), "behind", "metres");
        // The slope lies 0.4 behind the middle, and 0.2 further for each metre to the right.
        for (const float x : {-0.5f, 0.0f, 0.5f}) {
            COMPARE_NEAR(levelAt(shot, {x, 0, 0}), 0.4 + 0.2 * x, 0.01);
        }
        COMPARE_NEAR(levelAt(shot, {0, 0.8, 0}), 1, 0.001);
    }

    void waterFoamsAtTheShoreAndDeepensBeyond() {
        Shot shot = unlit(paneOverASlope(0.0f), "water", "color");
        shot.set("water.crests=0 water.foam_depth=0.02 water.depth=0.12 water.steps=2 water.shallow=#00ffff "
                 "water.deep=#0000ff");
        QCOMPARE(shot.colorAt({0.012f, 0, 0}), "#ffffff");
        QCOMPARE(shot.colorAt({0.25, 0, 0}), "#00ffff");
        QCOMPARE(shot.colorAt({0.8, 0, 0}), "#0000ff");
    }

    void aTriplanarImageNeedsNoUvsAndStandsUpright() {
        QImage stripes(4, 64, QImage::Format_RGB32);
        stripes.fill(Qt::blue);
        std::fill_n(reinterpret_cast<QRgb*>(stripes.bits()), 4 * 32, qRgb(255, 0, 0));
        QVERIFY(stripes.save(scratch("stripes.png")));
        Mesh bare = cubeMesh();
        std::ranges::for_each(bare.vertices, [](Vertex& vertex) { vertex.uv0 = {0, 0}; });
        Shot shot = unlit(Piece{bare}, "triplanar", "color");
        shot.look.find("triplanar")->set("file", scratch("stripes.png"));
        for (const glm::vec3 side : {glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)}) {
            shot.camera.eye = 5.0f * side;
            QCOMPARE(shot.colorAt(side + glm::vec3(0, 0.75, 0)) + shot.colorAt(side + glm::vec3(0, 0.25, 0)),
                     "#ff0000#0000ff");
        }
    }

    void aHeightGradientRunsBetweenItsHeights() {
        Shot shot = unlit(Piece{cardMesh()}, "height_gradient", "value")
                        .set("height_gradient.low=-0.5 height_gradient.high=0.5");
        COMPARE_NEAR(levelAt(shot, {0, 0.25, 0}), 0.75, 0.015);
        COMPARE_NEAR(levelAt(shot.set("height_gradient.steps=3"), {0, 0.1, 0}), 0.5, 0.005);
    }

    void leavesShadeAsOneBall() {
        const auto shareLikeABall = [](Shot leaves) {
            const auto lit = [](Shot& shot) {
                return shot.withoutLines()
                    .set("key.shadows=false key.azimuth=70 key.elevation=0 surface.sides=both")
                    .render();
            };
            Shot ball(Piece{sphereMesh()});
            return shareAlike(lit(leaves).copy(70, 70, 130, 130), lit(ball).copy(70, 70, 130, 130));
        };
        Shot leaves(Piece{ballOfLeaves()});
        QCOMPARE_LT(shareLikeABall(leaves), 0.65);
        leaves.add("leaf_mass").wire("leaf_mass.normal", "surface.normal").set("leaf_mass.size=2");
        QCOMPARE_GT(shareLikeABall(leaves), 0.9);
    }

    void leavesGlowOnlyAgainstTheLight() {
        Shot shot = Shot(Piece{sphereMesh()}).withoutLines().set("key.elevation=0 key.azimuth=0");
        const QImage plainFront = shot.render();
        const QImage plainBack = shot.set("key.azimuth=180").render();
        shot.add("translucency").wire("translucency.highlight", "surface.highlight");
        const QImage back = shot.render();
        QCOMPARE(back.pixel(135, 135), plainBack.pixel(135, 135));
        QCOMPARE_GT(qGreen(back.pixel(230, 135)), qGreen(plainBack.pixel(230, 135)) + 20);
        QCOMPARE(countDifferences(shot.set("key.azimuth=0").render(), plainFront), 0);
    }

    void windMovesATipWithItsHullAndShadowButNotItsFoot() {
        Mesh post = cubeMesh();
        std::ranges::for_each(post.vertices, [](Vertex& vertex) { vertex.position *= glm::vec3(0.1, 0.8, 0.1); });
        post.bounds = {{-0.1, -0.8, -0.1}, {0.1, 0.8, 0.1}};
        Shot shot(sceneOf({{post, glm::mat4(1), {.baseColor = {1, 0, 0, 1}}, "post"},
                           {cardMesh(), placed({0, 0, -0.5f}, glm::vec3(1.3f))}}));
        shot.add("wind").add("position").add("remap").wire("wind.sway", "surface.sway");
        // The wall stands still.
        shot.wire("position.z", "remap.value")
            .wire("remap.value", "wind.weight")
            .set("remap.from_low=-0.4 remap.from_high=-0.3");
        shot.set("hull.width=20 key.azimuth=-50 key.elevation=0 wind.heading=90 wind.flutter=0 wind.gust_size=100");
        const auto isPost = [](QRgb pixel) { return qRed(pixel) > 60 && qGreen(pixel) < 30; };
        const auto isShade = [](QRgb pixel) { return qBlue(pixel) > 60 && qBlue(pixel) < 240; };
        const auto edgesInRow = [&](int row) {
            const QImage line = shot.render().copy(20, row, 240, 1);
            return glm::ivec3(extentOf(line, isPost).left(), extentOf(line, isBlack).left(),
                              extentOf(line, isShade).right());
        };
        shot.set("wind.strength=0").look.time = 1;
        const glm::ivec3 tip = edgesInRow(58);
        const glm::ivec3 foot = edgesInRow(212);
        shot.set("wind.strength=0.5");
        // At the height of a gust.
        shot.look.time = std::ranges::max(std::array{1.0, 2.0, 3.0, 4.0, 5.0}, {}, [&](double time) {
            shot.look.time = time;
            return edgesInRow(58).x;
        });
        const glm::ivec3 moved = edgesInRow(58) - tip;
        QCOMPARE_GT(std::abs(moved.x), 5);
        COMPARE_NEAR(moved.y, moved.x, 1);
        COMPARE_NEAR(moved.z, moved.x, 2);
        COMPARE_NEAR(edgesInRow(212).x, foot.x, 1);
        shot.look.time += 1;
        QCOMPARE_NE(edgesInRow(58).x, tip.x + moved.x);
    }

    void cloudShadowsCoverTheirShareAndDriftAtTheirSpeed() {
        Shot shot = unlit(Piece{cardMesh(), floorAt(0, 2)}, "cloud_shadows", "shade");
        shot.camera.eye = {0, 5, 1e-3};
        shot.set("cloud_shadows.size=0.1 cloud_shadows.softness=0 cloud_shadows.heading=90 cloud_shadows.speed=0.1");
        for (const double cover : {0.0, 0.3, 0.7, 1.0}) {
            const QImage image = shot.set(QString("cloud_shadows.cover=%1").arg(cover)).render();
            COMPARE_NEAR(1 - countPixels(image, isBlack) / (270.0 * 270), cover, 0.05);
        }
        const QImage before = shot.set("cloud_shadows.cover=0.5").render();
        shot.look.time = 2;
        QCOMPARE_LT(countDifferences(shot.render().copy(20, 0, 200, 270), before.copy(0, 0, 200, 270)), 100);
    }

    void aWiredSizeOfNothingCountsAsTheLeast() {
        for (const auto& [input, output] : {std::pair("cloud_shadows.size", "shade"), {"water.ripple_size", "color"}}) {
            const Socket size = Socket::named(input);
            Shot shot = unlit(Piece{cardMesh(), floorAt(0, 2)}, size.node, output);
            shot.camera.eye = {0, 5, 1e-3};
            shot.look.find(size.node)->setWithinRange(size.port, 0.0);
            const QImage least = shot.render();
            QCOMPARE_GT(colorsIn(least).size(), 1);
            shot.add("math").set("math.a=0 math.b=0").wire("math.value", input);
            QCOMPARE(countDifferences(shot.render(), least), 0);
        }
    }

    void theSkyHasItsBandsAndTheRigsSun() {
        Shot shot(Piece{cardMesh(), placed({0, -50, 0})});
        shot.add("sky").wire("sky.background", "output.background");
        shot.set(
            "sky.clouds=0 sky.sun_size=3 key.azimuth=160 key.elevation=20 key.color=#ff0000 sky.follows_light=false");
        shot.camera = {.eye = {0, 0, 0}, .target = {0, 0.4, -1}, .fov = 70};
        const glm::vec3 toSun(0.3214f, 0.3420f, -0.8830f);
        const QRect disc = extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffff0000; });
        QCOMPARE_LE((disc.center() - shot.pixelOf(10.0f * toSun)).manhattanLength(), 2);

        shot.set("key.azimuth=0 key.color=#ffffff sky.bands=4 sky.zenith=#0000ff");
        const QImage day = shot.render();
        QCOMPARE(day.pixel(135, 0), 0xff0000ff);
        QCOMPARE(day.pixel(135, 95), day.pixel(135, 115));
        const QImage night = shot.set("key.intensity=0.1 sky.follows_light=true").render();
        QCOMPARE_LT(qBlue(night.pixel(135, 0)), 128);
        QCOMPARE(countDifferences(shot.addLight("point", "lantern").render(), night, 0), 0);
    }

    void mtoonUvsScrollAndTurn() {
        ModelMaterial material = white;
        material.baseMap = paintedTexture([](glm::vec2 uv) { return QColor(uv.x < 0.5f ? Qt::red : Qt::blue); });
        material.mtoon = MToon{.uvScroll = {0.25, 0}};
        const auto at = [&](double time, glm::vec3 point) {
            Shot shot =
                Shot(Piece{cardMesh(), glm::mat4(1), material}).withoutLines().wire("model.color", "surface.color");
            shot.look.time = time;
            return shot.colorAt(point);
        };
        QCOMPARE(at(0, {-0.25, 0, 0}) + at(1, {-0.25, 0, 0}), "#ff0000#0000ff");
        // As in three-vrm, a quarter turn reads the image's right half at the card's bottom.
        material.mtoon = MToon{.uvSpin = glm::half_pi<float>()};
        QCOMPARE(at(1, {0, -0.5, 0}) + at(1, {0, 0.5, 0}), "#0000ff#ff0000");
    }

    void aShotInTheMeadowIsSavedAndOpensAgain() {
        Shot shot = sampleInTheMeadow({160, 160});
        const QImage first = shot.render();
        shot.look.model = QString();
        must(saveLook(shot.look, scratch("meadow.look.json")));
        VERIFY_CONTAINS(bytesOf(scratch("meadow.look.json")), "\":/resources/sample/meadow.glb\"");
        shot.look = must(loadLook(scratch("meadow.look.json")));
        QCOMPARE(countDifferences(shot.assemble().render(), first), 0);
        QCOMPARE_GT(colorsIn(first).size(), 200);
    }

    void anotherLookLeavesTheMeadowItsOwnMaterials() {
        Shot shot = sampleInTheMeadow({32, 32});
        applyLookKeepingParts(shot.look, must(findLook("cel")), *shot.scene);
        ImageCache images;
        const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
        const auto inUse = compiled.materials() | std::views::transform(&CompiledMaterial::lookMaterial) |
                           std::ranges::to<QStringList>();
        for (const char* material : {"toon", "lake", "leaves", "bark"}) {
            QVERIFY2(inUse.contains(material), material);
        }
        QVERIFY(!inUse.contains("hair"));
    }
};

CELSMITH_TEST(EnvironmentTest)
#include "environment_test.moc"
