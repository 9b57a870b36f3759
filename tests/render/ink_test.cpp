#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "tests/support/marks.h"
#include "tests/support/outdoors.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

using namespace celsmith;

namespace {

Shot inked(std::vector<Piece> pieces) {
    Shot shot(sceneOf(std::move(pieces)), "ink");
    shot.options.size = {1080, 1080};
    return shot.set("background.color=#fff lines.width=8");
}

/// How many pixels' worth of black there is.
double inkIn(const QImage& image, const QRect& area) {
    double total = 0;
    countPixels(image, [&](QRgb pixel) { return (total += 1 - linearOf(pixel).g) > 0; }, area);
    return total;
}

/// Gives the object a material of its own, whose Line Style node is called `style`.
void giveStyle(Shot& shot, const QString& object) {
    const QString material = addMaterialLike(shot.look, "own", "paper");
    assignPart(shot.look, {.object = object}, material);
    must(renameNode(shot.look, addNode(shot.look, "line_style", material), "style"));
    shot.wire("style.lines", shot.look.root(material)->id + ".lines");
}

constexpr auto noKinds =
    "lines.silhouettes=false lines.creases=false lines.material_borders=false lines.intersections=false";
constexpr QRect middle(500, 500, 80, 80);

} // namespace

class InkTest : public QObject {
    Q_OBJECT

private slots:
    void widthIsTrueToHalfAPixel_data() {
        QTest::addColumn<double>("width");
        for (const double width : {0.5, 1.0, 2.0, 3.0, 4.5, 9.0, 16.0, 32.0}) {
            QTest::addRow("%g", width) << width;
        }
    }

    void widthIsTrueToHalfAPixel() {
        QFETCH(double, width);
        for (const float degrees : {0.0f, 7.0f, 20.0f, 45.0f, 80.0f}) {
            // One edge of the card runs through the middle of the picture.
            const glm::mat4 turned = glm::rotate(glm::mat4(1), glm::radians(degrees), {0, 0, 1});
            Shot shot = inked({{cardMesh(), turned * placed({3, 0, 0}, glm::vec3(3))}})
                            .set("lines.width=" + QString::number(width));
            shot.options.size.setWidth(200);
            const double slope = std::max(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
            const QRect across = degrees < 50 ? QRect(0, 500, 200, 80) : QRect(60, 440, 80, 200);
            COMPARE_NEAR(inkIn(shot.render(), across) / 80 * slope, width, 0.51);
            shot.options.samples = 4;
            COMPARE_NEAR(inkIn(shot.render(), across) / 80 * slope, width, std::min(0.5, width / 3));
        }
    }

    void cornersAreRoundAndEdgesSmooth() {
        Shot shot = inked({{cardMesh()}}).set("lines.width=32");
        shot.options.smoothEdges = true;
        COMPARE_NEAR(std::sqrt(inkIn(shot.render(), {100, 100, 40, 40}) * 4 / std::numbers::pi), 16, 0.5);
        QCOMPARE_GT(colorsIn(shot.render()).size(), 10);
    }

    void eachKindHasItsSwitch_data() {
        QTest::addColumn<glm::mat4>("second");
        QTest::newRow("silhouettes") << placed({1, 0, 1});
        QTest::newRow("material_borders") << placed({1, 0, 0});
        QTest::newRow("object_borders") << placed({1, 0, 0});
        QTest::newRow("intersections") << glm::rotate(glm::mat4(1), 0.6f, {0, 1, 0});
    }

    void eachKindHasItsSwitch() {
        QFETCH(glm::mat4, second);
        Shot shot = inked({{cardMesh(), second[3].x > 0 && second[3].z == 0 ? placed({-1, 0, 0}) : placed({})},
                           {cardMesh(), second}})
                        .set(noKinds);
        QCOMPARE(inkIn(shot.render(), middle), 0);
        COMPARE_NEAR(inkIn(shot.set(QString("lines.%1=true").arg(QTest::currentDataTag())).render(), middle) / 80, 8,
                     0.5);
    }

    void creasesFollowTheirAngle() {
        Shot shot = inked({{cubeMesh()}}).set("lines.crease_angle=85");
        shot.camera.eye = {5, 0, 5};
        COMPARE_NEAR(inkIn(shot.render(), middle) / 80, 8, 0.5);
        QCOMPARE(inkIn(shot.set("lines.crease_angle=95").render(), middle), 0);
        QCOMPARE(inkIn(shot.set("lines.crease_angle=40 lines.creases=false").render(), middle), 0);
        QCOMPARE(inkIn(inked({{sphereMesh()}}).render(), {265, 265, 550, 550}), 0);
    }

    void materialSetsColourAndWidth() {
        Shot shot = inked({{cardMesh(), placed({-1.5, 0, 0}), white, "left"},
                           {cardMesh(), placed({1.5, 0, 0}), {.baseColor = {1, 0, 0, 1}}}});
        giveStyle(shot, "left");
        shot.set(
            "style.width_scale=2 style.own_color=true style.color=#123456 lines.from_surface=1 lines.darkness=0.5");
        const QImage row =
            shot.add("model_color").wire("model_color.color", "surface.color").render().copy(0, 540, 1080, 1);
        QCOMPARE(countPixels(row, [](QRgb pixel) { return pixel == 0xff123456; }), 16);
        QCOMPARE(countPixels(row, [](QRgb pixel) { return pixel == encoded({std::pow(0.5f, 2.2f), 0, 0}); }), 8);
    }

    void grassWithoutLinesHidesThoseOfTheRock() {
        ModelMaterial grass{.alphaMode = AlphaMode::Cutout};
        grass.baseMap = paintedTexture([](glm::vec2 uv) { return QColor(255, 255, 255, int(uv.x * 16) % 2 * 255); });
        Shot shot = inked({{cubeMesh(), placed({}, glm::vec3(0.8f))},
                           {cardMesh(), placed({0, -0.5, 0.9}, {1.2, 0.7, 1}), grass, "grass"}});
        giveStyle(shot, "grass");
        shot.set("style.drawn=false surface_2.color=#0f0 lines.width=24");
        const auto isGrass = [](QRgb pixel) { return pixel == 0xff00ff00; };
        const QImage lined = shot.render();
        QCOMPARE(countPixels(lined, isGrass), countPixels(shot.set("lines.bypass=true").render(), isGrass));
        QCOMPARE(countPixels(lined, isBlack, {240, 240, 600, 600}), 0);
        QCOMPARE_GT(countPixels(lined, isBlack, {240, 850, 600, 20}), 5000);
    }

    void distantFloorHasNoFalseLines() {
        for (const char* look : {"ink", "laplacian"}) {
            Shot shot(Piece{cardMesh(), floorAt(0, 100)}, look);
            shot.camera = {.eye = {0, 1.6, 99}, .target = {0, 1.6, 0}, .fov = 50};
            shot.options.size = {300, 1080};
            const QRect lines = extentOf(shot.render(), [](QRgb pixel) { return qGreen(pixel) < 255; });
            COMPARE_NEAR(lines.center().y(), shot.pixelOf({0, 0, -100}).y(), 1);
            QCOMPARE_LE(lines.height(), 4);
        }
    }

    void linesFadeWithFog() {
        for (const char* look : {"ink", "laplacian"}) {
            Shot shot(Piece{cardMesh()}, look);
            shot.camera = {.eye = {0, 0, 5}};
            shot.options.size = {1080, 1080};
            shot.chain("fog").set(
                "background.color=#fff fog.color=#fff fog.unit=metres fog.start=0 fog.end=10 fog.amount=1");
            const QImage row = shot.render().copy(0, 540, 1080, 1);
            QCOMPARE_GE(countPixels(row, [](QRgb pixel) { return pixel != 0xffffffff; }), 4);
            QCOMPARE(countPixels(row,
                                 [](QRgb pixel) {
                                     return pixel != 0xffffffff && difference(pixel, encoded(glm::vec3(0.5f))) > 1;
                                 }),
                     0);
        }
    }

    void linesThinWithDistanceAndLight() {
        Shot far = inked({{cardMesh(), placed({1, 0, -5})}}).set("lines.width=16 lines.thin_far=1");
        COMPARE_NEAR(inkIn(far.render(), middle) / 80, 8, 0.5);
        const QImage lit =
            inked({{sphereMesh()}}).set("lines.width=16 lines.thin_lit=0.75 key.azimuth=90 key.elevation=0").render();
        COMPARE_NEAR(inkIn(lit, {0, 530, 540, 20}) / 20, 16, 0.6);
        COMPARE_NEAR(inkIn(lit, {540, 530, 540, 20}) / 20, 4, 0.6);
    }

    void lineTapersWhereItsStepFadesOut() {
        // The second card peels away from the first toward the top.
        const glm::mat4 peeled = glm::rotate(placed({1, 0, 0.1}), 0.1f, {1, 0, 0});
        Shot shot = inked({{cardMesh()}, {cardMesh(), peeled}})
                        .set(noKinds)
                        .set("lines.silhouettes=true lines.width=16 lines.taper=1");
        const QImage image = shot.render();
        COMPARE_NEAR(inkIn(image, {500, 180, 80, 10}) / 10, 16, 0.6);
        QCOMPARE_LT(inkIn(image, {500, 820, 80, 10}) / 10, 6);
    }

    void wobbleStaysOnTheModel() {
        Shot shot = inked({{cardMesh()}}).set("lines.wobble=6");
        const QImage first = shot.render();
        QCOMPARE_GT(extentOf(first.copy(100, 200, 80, 600), isBlack).width(), 12);
        shot.camera.pan(glm::dvec2(30, 20) / 1080.0);
        QCOMPARE_LT(countDifferences(first.copy(100, 100, 880, 880), shot.render().copy(130, 120, 880, 880)), 100);
    }

    void normalMapsAddNoLines() {
        const QString model = realModel("khr-normal-tangent-mirror/NormalTangentMirrorTest.glb");
        SKIP_WITHOUT(model);
        Shot shot = framedShot(model, "ink", {540, 540}).set("lines.crease_angle=15");
        const QImage lines = shot.render();
        QCOMPARE(lines, shot.set("surface.normal_map=0").render());
        QCOMPARE_GT(countDifferences(lines, shot.set("surface.normal_map=1 scene.normals=mapped").render()), 100);
    }

    void theBrushPaintsItsWidth() {
        Shot shot = Shot(Piece{cardMesh()}).withoutLines().chain("ink").set("ink.width=16 ink.color=#000000");
        paintInkWidth(shot, {strokeFrom({-1, -0.3, 0}, {-1, 0.3, 0}, 0.3),
                             strokeFrom({1, -0.3, 0}, {1, 0.3, 0}, 0.3, Stroke::Subtract)});
        const QImage image = shot.render();
        COMPARE_NEAR(lengthAlong(image, {135, 10}, {135, 60}, isBlack), 4, 0.6);
        COMPARE_NEAR(lengthAlong(image, {10, 135}, {60, 135}, isBlack), 8, 0.6);
        QCOMPARE(lengthAlong(image, {210, 135}, {260, 135}, isBlack), 0.0);
        // Where the paint ends within a surface there is no border to line.
        QCOMPARE(countPixels(image, isBlack, {45, 45, 180, 180}), 0);
    }

    void itsColourIsExactByDayAndDimsAtNight() {
        Shot shot = Shot(Piece{cardMesh()}).withoutLines().chain("ink").set("ink.width=16 ink.color=#ff8040");
        QCOMPARE(shot.colorAt({1, 0, 0}), "#ff8040");
        shot.set("key.intensity=0.2");
        const float ambient = linearOf(shot.render().pixel(235, 135)).r - 0.2f;
        COMPARE_NEAR(ambient, (ambientOf(shot.look).sky.r + ambientOf(shot.look).ground.r) / 2, 0.005);
        QCOMPARE(shot.set("ink.follows_light=false").colorAt({1, 0, 0}), "#ff8040");
    }

    void gapsLeaveOutTheirShareAndStayOnTheModel() {
        Shot shot = inked({{cardMesh()}}).set("lines.width=4 lines.stroke_length=20");
        for (const double share : {0.2, 0.5}) {
            const QImage image = shot.set(QString("lines.gaps=%1").arg(share)).render();
            int marked = 0;
            for (int along = 150; along < 930; ++along) {
                for (const int edge : {138, 938}) {
                    marked += (inkIn(image, {along, edge, 1, 4}) > 0.2) + (inkIn(image, {edge, along, 4, 1}) > 0.2);
                }
            }
            COMPARE_NEAR(1 - marked / (4.0 * 780), share, 0.1);
        }
        const QImage first = shot.render();
        shot.camera.pan(glm::dvec2(30, 20) / 1080.0);
        QCOMPARE_LT(countDifferences(first.copy(100, 100, 880, 880), shot.render().copy(130, 120, 880, 880)), 100);
    }

    void aBrushSwellsAndAPencilSkips() {
        Shot shot = inked({{cardMesh()}}).set("lines.width=12");
        const auto inkInEachRow = [&](const QString& settings) {
            const QImage image = shot.set(settings).render();
            return std::ranges::minmax(std::views::iota(200, 880) |
                                       std::views::transform([&](int y) { return inkIn(image, {120, y, 40, 1}); }));
        };
        const auto pen = inkInEachRow("lines.tool=pen");
        COMPARE_NEAR(pen.min, pen.max, 0.1);
        const auto brush = inkInEachRow("lines.tool=brush");
        QVERIFY(brush.min < 0.6 * pen.min && brush.max > 1.15 * pen.max);
        const auto pencil = inkInEachRow("lines.tool=pencil");
        QVERIFY(pencil.min > 0 && pencil.min < 0.7 * pen.min && pencil.max <= pen.max);
        COMPARE_NEAR(inkInEachRow("lines.tool=brush lines.grain=0").min, pen.min, 0.1);
    }

    void anOffsetMovesTheLinesOffTheirFill() {
        Shot shot = inked({{cardMesh()}});
        const QRect onFill = extentOf(shot.render(), isBlack);
        QCOMPARE(extentOf(shot.set("lines.offset=20 lines.offset_angle=30").render(), isBlack),
                 onFill.translated(17, -10));
    }
};

CELSMITH_TEST(InkTest)
#include "ink_test.moc"
