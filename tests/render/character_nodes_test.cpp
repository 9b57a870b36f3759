#include "core/base/files.h"
#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// A white card whose half-Lambert term is `facing`, in Shade Layers.
Shot layeredCard(double facing, const ModelMaterial& material = white) {
    Shot shot(Piece{cardMesh(), placed({}), material});
    shot.add("shade_layers", "layers").wire("layers.color", "surface.color");
    return shot.set(QString("key.elevation=0 key.shadows=false layers.softness=0 layers.shade=#f00 key.azimuth=%1")
                        .arg(glm::degrees(std::acos(2 * facing - 1))));
}

QString imageFile(const QString& name, const std::function<QColor(glm::vec2)>& paint) {
    return writeScratch(name + ".png", encodePng(paintedTexture(paint).image->pixels));
}

bool isWhite(QRgb pixel) {
    return pixel == 0xffffffff;
}

/// A ball of a head with one UV for all of it, in two tones that Face Shadow drives.
Shot bareFace() {
    Mesh ball = sphereMesh();
    std::ranges::for_each(ball.vertices, [](Vertex& vertex) { vertex.uv0 = {0.25, 0.5}; });
    Shot shot(riggedSceneOf({{ball}}));
    return shot.add("face_shadow", "face")
        .wire("face.push", "bands.push")
        .set("key.shadows=false hull.bypass=true bands.shade=#000");
}

} // namespace

class CharacterNodesTest : public QObject {
    Q_OBJECT

private slots:
    void threeShadesAndAColouredTerminator() {
        const QString settings =
            "layers.second_threshold=0.3 layers.second_shade=#0ff layers.third_threshold=0.1 layers.third_shade=#00f";
        for (const char* combine : {" layers.combine=add", " layers.combine=merge"}) {
            QCOMPARE(layeredCard(0.6).set(settings + combine).middle(), "#ffffff");
            QCOMPARE(layeredCard(0.4).set(settings + combine).middle(), "#ff0000");
            QCOMPARE(layeredCard(0.2).set(settings + combine).middle(), "#00ffff");
            QCOMPARE(layeredCard(0.05).set(settings + combine).middle(), "#0000ff");
        }
        QCOMPARE(layeredCard(0.44).set("layers.edge_width=0.2 layers.edge_color=#00f").render().pixel(135, 135),
                 encoded({0.3, 0, 0.7}));
    }

    void shadeCanBeAShiftOfTheBase() {
        Shot shot = layeredCard(0.2).add("color_adjust", "shift").wire("shift.color", "layers.shade");
        shot.set(
            "layers.color=#ff8040 layers.shade_mode=replace shift.color=#ff8040 shift.hue=120 shift.brightness=0.4");
        QCOMPARE(shot.middle(), "#1a6633");
        QCOMPARE(shot.set("shift.saturation=0").middle(), "#666666");
    }

    void paintedMapsForceLightAndShade() {
        QCOMPARE(layeredCard(0.9).set("layers.force_shade=1").middle(), "#ff0000");
        QCOMPARE(layeredCard(0.1).set("layers.force_light=1").middle(), "#ffffff");
        ModelMaterial occluded = white;
        occluded.occlusionMap = paintedTexture([](glm::vec2) { return Qt::black; });
        QCOMPARE(layeredCard(0.9, occluded).middle(), "#ff0000");
        QCOMPARE(layeredCard(0.9, occluded).set("layers.occlusion=0.3").middle(), "#ffffff");
    }

    void flattenAndColourKey() {
        Shot shot =
            Shot(Piece{cardMesh()}).add("flatten").add("color_key", "find").wire("flatten.color", "surface.color");
        QCOMPARE(shot.set("flatten.color=#664422 flatten.amount=1 flatten.level=1").middle(), "#ffaa55");
        QCOMPARE(shot.set("flatten.color=#201008").middle(), "#201008");
        shot.wire("find.color", "surface.color").set("find.key=#f00 find.replacement=#00f find.any_shade=1");
        QCOMPARE(shot.set("find.color=#800400").middle(), "#0000ff");
        QCOMPARE(shot.set("find.color=#808000").middle(), "#808000");
    }

    void matcapEmissionAndShadedRim() {
        Shot shot = Shot(Piece{sphereMesh()}).add("matcap").add("emission").wire("matcap.color", "surface.color");
        shot.set("matcap.surface=#000 matcap.file=" +
                 imageFile("ball", [](glm::vec2 uv) { return uv.x > 0.75f && uv.y < 0.5f ? Qt::white : Qt::black; }));
        const QRect patch = extentOf(shot.render(), isWhite);
        COMPARE_NEAR(patch.left(), 135 + 51, 2);
        COMPARE_NEAR(patch.bottom(), 134, 2);
        QCOMPARE(shot.wire("emission.color", "surface.color").set("emission.surface=#f00 emission.color=#00f").middle(),
                 "#ff00ff");

        shot.add("rim")
            .wire("rim.color", "surface.color")
            .wire("bands.lit", "rim.mask")
            .set("key.azimuth=90 key.elevation=0 rim.surface=#000 rim.strength=1");
        QCOMPARE_GE(extentOf(shot.render(), isWhite).left(), 135);
        QCOMPARE_LT(extentOf(shot.set("rim.invert_mask=true").render(), isWhite).right(), 135);
    }

    void normalMapBendsByItsStrength() {
        Shot shot = layeredCard(0.35).add("normal_map", "bump").wire("bump.normal", "surface.normal");
        shot.set("bump.file=" + imageFile("leaning", [](glm::vec2) { return QColor(218, 128, 218); }));
        QCOMPARE(shot.middle(), "#ffffff");
        QCOMPARE(shot.set("bump.strength=0.2").middle(), "#ff0000");
    }

    void hairHighlightSlidesWithTheView() {
        Shot shot = Shot(Piece{sphereMesh()}).add("hair_highlight", "ring").wire("ring.color", "surface.color");
        shot.set(
            "ring.surface=#000 ring.strength=1 ring.tint=0 ring.jagged=0 ring.locks=0 ring.height=0.5 ring.slide=1");
        QVERIFY(isWhite(shot.render().pixel(shot.pixelOf({0, 0.5, 0.866}))));
        shot.camera.orbit(0, 30);
        QVERIFY(!isWhite(shot.render().pixel(shot.pixelOf({0, 0.5, 0.866}))));
        QVERIFY(isWhite(shot.render().pixel(shot.pixelOf({0, 0.75, 0.661}))));
    }

    void roundNormalsFollowTheHeadBone() {
        Shot shot(riggedSceneOf({{cubeMesh(), placed({}), white, "face"}}));
        shot.add("round_normals", "round").wire("round.normal", "surface.normal");
        shot.set("round.amount=1 round.centre=0,0,0.5 key.azimuth=90 key.elevation=0 key.shadows=false");
        COMPARE_NEAR(extentOf(shot.render(), isWhite).left(), 135, 1);
        shot.look.clip = "turn";
        shot.look.time = 1;
        COMPARE_NEAR(extentOf(shot.render(), isWhite).left(), 185, 1);
    }

    void sideLightShadesOneCheekWithNoUvs() {
        for (const float side : {1.0f, -1.0f}) {
            Shot shot = bareFace().set(QString("key.azimuth=%1").arg(75 * side));
            const auto isLit = [&](float x, float y) {
                return isWhite(shot.render().pixel(shot.pixelOf({x * side, y, 0})));
            };
            QVERIFY(isLit(0.6f, 0.1f) && !isLit(-0.6f, 0.1f));
            QVERIFY(isLit(-0.4f, -0.42f) && !isLit(-0.03f, -0.4f));
            shot.set("face.cheek_size=0 face.nose=0,0.2,1");
            QVERIFY(!isLit(-0.4f, -0.42f) && isLit(-0.03f, -0.4f) && !isLit(-0.03f, 0.2f));
        }
    }

    void paintedFaceMapIsMirroredForTheOtherSide() {
        Shot shot = bareFace().set("face.file=" + imageFile("threshold", [](glm::vec2 uv) {
                                       return uv.x < 0.5f ? QColor(64, 0, 0) : QColor(191, 0, 0);
                                   }));
        QCOMPARE(shot.set("key.azimuth=40").middle(), "#ffffff");
        QCOMPARE(shot.set("key.azimuth=50").middle(), "#000000");
        QCOMPARE(shot.set("key.azimuth=-130").middle(), "#ffffff");
        QCOMPARE(shot.set("key.azimuth=-140").middle(), "#000000");
    }

    void oneMaterialCanIgnoreShadowsOrBendLight() {
        Shot shot(sceneOf({{cardMesh()}, {cardMesh(), placed({3, 0, 3})}}));
        QCOMPARE(shot.set("key.azimuth=45 key.elevation=0").middle(), "#8f8fb8");
        QCOMPARE(shot.set("surface.takes_shadows=false").middle(), "#ffffff");
        shot.set("key.azimuth=110").add("bend_light", "bend").wire("bend.bend", "surface.bend");
        QCOMPARE(shot.middle(), "#8f8fb8");
        QCOMPARE(shot.set("bend.to_camera=0.4").middle(), "#ffffff");
    }

    void eyesShowThroughHairButNotThroughLids() {
        const auto card = [](glm::vec3 place, glm::vec3 size, glm::vec3 color, const char* name) {
            return Piece{cardMesh(), placed(place, size), {.baseColor = {color, 1}}, name};
        };
        Shot shot(
            sceneOf({card({}, glm::vec3(1), {1, 1, 1}, "face"), card({0, 0, 0.01}, glm::vec3(0.5), {1, 0, 0}, "eye"),
                     card({0, -0.5, 0.02}, {0.5, 0.3, 1}, {1, 1, 1}, "lid"),
                     card({0.5, 0, 0.2}, {0.5, 1, 1}, {0, 0, 1}, "hair")}));
        assignPart(shot.look, {"eye"}, addMaterialLike(shot.look, "eyes", "toon"));
        shot.set("key.shadows=false surface_2.show_through=true surface_2.through_opacity=0.25");
        for (const Camera& camera : {shot.camera, Camera()}) {
            shot.camera = camera;
            const QImage image = shot.render();
            QCOMPARE(image.pixel(shot.pixelOf({-0.25, 0.2, 0})), 0xffff0000);
            QCOMPARE(image.pixel(shot.pixelOf({0.25, 0.2, 0})), encoded({0.25, 0, 0.75}));
            QCOMPARE(image.pixel(shot.pixelOf({0.25, -0.4, 0})), 0xff0000ff);
        }
        QCOMPARE(shot.set("surface_2.show_through=false").render().pixel(shot.pixelOf({0.25, 0.2, 0})), 0xff0000ff);
    }

    void hullIsPaintedAndPushed() {
        Mesh ball = sphereMesh();
        std::ranges::for_each(ball.vertices, [](Vertex& vertex) { vertex.color.g = vertex.position.x > 0 ? 0.5f : 0; });
        Shot shot = Shot(Piece{ball})
                        .add("vertex_color", "paint")
                        .wire("paint.value", "hull.width_scale")
                        .set("paint.channel=green hull.width=48");
        QCOMPARE(extentOf(shot.render().copy(0, 135, 270, 1), isBlack), QRect(235, 0, 6, 1));

        Shot nose(sceneOf({{cardMesh()}, {sphereMesh(), placed({0, 0, 0.3}, glm::vec3(0.2f))}}));
        QCOMPARE_GT(countPixels(nose.set("hull.width=8").render(), isBlack, {60, 60, 150, 150}), 100);
        QCOMPARE(countPixels(nose.set("hull.depth_push=0.4").render(), isBlack, {60, 60, 150, 150}), 0);
    }

    void linesAndGleamsDimWithTheLight() {
        Shot shot = Shot(Piece{sphereMesh()}).set("hull.width=24 hull.color=#c08040 key.azimuth=0 key.elevation=0");
        QCOMPARE(shot.colorAt({1.03, 0, 0}), "#c08040");
        QCOMPARE(shot.set("key.intensity=3").colorAt({1.03, 0, 0}), "#c08040");
        QCOMPARE(shot.set("key.intensity=0.05").colorAt({1.03, 0, 0}),
                 Color::fromLinear(Color{192, 128, 64}.linear() * 0.05f).hex());
        QCOMPARE(shot.set("hull.follows_light=false").colorAt({1.03, 0, 0}), "#c08040");

        shot.add("rim")
            .wire("bands.color", "rim.surface")
            .wire("rim.color", "surface.color")
            .set("rim.size=1 rim.strength=1 rim.softness=0");
        QCOMPARE(shot.render().pixel(shot.pixelOf({0.5, 0, 0})), encoded(glm::vec3(0.05f + 0.15f)));
    }

    void hairHighlightNeedsLight() {
        Shot shot = Shot(Piece{sphereMesh()})
                        .withoutLines()
                        .add("hair_highlight", "ring")
                        .wire("ring.highlight", "surface.highlight");
        shot.set("model.tint=#000 ring.strength=1 ring.tint=0 key.elevation=20 key.azimuth=0");
        QCOMPARE_GT(countPixels(shot.render(), isWhite), 200);
        QCOMPARE(countPixels(shot.set("key.azimuth=180").render(), isWhite), 0);
    }

    void linesThinRoundWhatIsSmall() {
        Mesh wire = cubeMesh();
        std::ranges::for_each(wire.vertices, [](Vertex& vertex) { vertex.position *= glm::vec3(0.01, 1, 0.01); });
        for (const bool isInk : {false, true}) {
            Shot shot(sceneOf(
                {{sphereMesh(), placed({-0.6, 0, 0}, glm::vec3(0.5f))}, {wire, placed({0.7, 0, 0}), white, "wire"}}));
            isInk ? shot.withoutLines().chain("ink").set("ink.width=24") : shot.set("hull.width=24");
            const auto inkIn = [&](int left) { return countPixels(shot.render(), isBlack, {left, 135, 100, 1}); };
            const int roundTheBall = inkIn(0);
            const int roundTheWire = inkIn(170);
            shot.set(isInk ? "ink.thin_small=0" : "hull.thin_small=0");
            QCOMPARE(roundTheBall, inkIn(0));
            QCOMPARE_LE(roundTheWire * 2, inkIn(170));
            // The wire is two pixels wide, and its hull must not make a bar of it.
            QVERIFY(isInk || roundTheWire <= 2);
        }
    }

    void evenRimHasOneWidthOnACubeAndABall() {
        for (const Mesh& mesh : {cubeMesh(), sphereMesh()}) {
            for (const double lens : {24, 50, 200}) {
                Shot shot = Shot(Piece{mesh}).withoutLines().chain("even_rim");
                shot.set("model.tint=#000 even_rim.width=32 even_rim.tint=0 even_rim.strength=1 even_rim.color=#fff "
                         "even_rim.toward_light=0");
                shot.camera = {{0, 0, 8}};
                shot.camera.setLens(lens);
                const QImage image = shot.render();
                for (const QRect half : {QRect(0, 135, 135, 1), QRect(135, 135, 135, 1), QRect(135, 0, 1, 135)}) {
                    COMPARE_NEAR(countPixels(image, isWhite, half), 8, 1);
                }
                shot.set("even_rim.toward_light=1 key.azimuth=90 key.elevation=0");
                QCOMPARE(countPixels(shot.render(), isWhite, {0, 135, 135, 1}), 0);
            }
        }
    }

    void rampImageRowIsChosenByTheLightMap() {
        const QString ramp = imageFile("ramp", [](glm::vec2 uv) {
            return uv.x > 0.5f ? Qt::white : uv.y < 0.5f ? Qt::red : Qt::blue;
        });
        const QString map = imageFile("map", [](glm::vec2 uv) {
            return QColor(0, uv.y < 0.3f ? 255 : uv.y > 0.7f ? 0 : 128, 0, uv.x < 0.5f ? 20 : 235);
        });
        Shot shot = Shot(Piece{cardMesh()})
                        .add("ramp_image", "tones")
                        .add("light_map", "map")
                        .wire("tones.color", "surface.color");
        shot.wire("map.row", "tones.row")
            .wire("map.push", "tones.push")
            .set("key.shadows=false key.elevation=0 key.azimuth=130 tones.rows=2 tones.file=" + ramp +
                 " map.file=" + map);
        QCOMPARE(shot.colorAt({-0.5, 0, 0}) + shot.colorAt({0.5, 0, 0}) + shot.colorAt({0.5, 0.8, 0}),
                 "#ff0000#0000ff#ffffff");
        shot.set("key.azimuth=0");
        QCOMPARE(shot.colorAt({0.5, 0, 0}) + shot.colorAt({0.5, -0.8, 0}), "#ffffff#0000ff");
    }

    void irisShiftsAsIfItLayBehind() {
        ModelMaterial eye = white;
        eye.baseMap = paintedTexture(
            [](glm::vec2 uv) { return glm::distance(uv, glm::vec2(0.5f)) < 0.1f ? Qt::black : Qt::white; });
        Shot shot = Shot(Piece{cardMesh(), placed({}), eye})
                        .withoutLines()
                        .add("eye")
                        .wire("eye.color", "surface.color")
                        .set("eye.depth=0.2 eye.size=0");
        shot.camera.orbit(30, 20);
        const QPoint apart = extentOf(shot.render(), isBlack).center() - shot.pixelOf({0, 0, -0.4});
        QCOMPARE_LE(apart.manhattanLength(), 3);

        Shot ball = Shot(Piece{sphereMesh(), placed({}), {.baseColor = {0, 0, 0, 1}}})
                        .withoutLines()
                        .add("eye")
                        .wire("eye.color", "surface.color");
        ball.camera.orbit(70, 0);
        QCOMPARE_LE((extentOf(ball.render(), isWhite).center() - QPoint(104, 104)).manhattanLength(), 2);
    }

    void paraFlareAndDiffusion() {
        Shot shot = Shot(Piece{cardMesh()}).withoutLines().wire("model.color", "surface.color").chain("para");
        shot.set("model.tint=#808080 para.para=#000 para.para_strength=1 para.flare=#fff para.flare_strength=1 "
                 "para.spread=0.5 key.azimuth=90 key.elevation=0");
        QCOMPARE(shot.colorAt({-0.9, 0, 0}) + shot.middle() + shot.colorAt({0.9, 0, 0}), "#000000#808080#ffffff");
        QCOMPARE(shot.set("key.azimuth=-90").colorAt({-0.9, 0, 0}), "#ffffff");

        ModelMaterial halves = white;
        halves.baseMap = paintedTexture([](glm::vec2 uv) { return uv.x < 0.5f ? Qt::white : Qt::black; });
        Shot soft = Shot(Piece{cardMesh(), placed({}), halves})
                        .withoutLines()
                        .wire("model.color", "surface.color")
                        .chain("diffusion");
        soft.set("diffusion.strength=1 diffusion.radius=100");
        QCOMPARE(soft.colorAt({-0.05, 0, 0}) + soft.colorAt({0.5, 0, 0}), "#ffffff#000000");
        QCOMPARE_GT(QColor(soft.colorAt({0.05, 0, 0})).red(), 100);
    }
};

CELSMITH_TEST(CharacterNodesTest)
#include "character_nodes_test.moc"
