#include "core/export/targets.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "tests/support/marks.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

bool isDark(QRgb pixel) {
    return qGreen(pixel) < 188;
}

/// Unlit and white, and black where it is painted.
Shot painted(const auto& model, const Strokes& strokes) {
    Shot shot = Shot(model)
                    .withoutLines()
                    .add("paint")
                    .wire("paint.value", "surface.color")
                    .set("paint.under=1 paint.amount=-1");
    shot.look.find("paint")->set("strokes", strokes);
    return shot;
}

} // namespace

class PaintTest : public QObject {
    Q_OBJECT

private slots:
    void aStrokeLiesWhereItWasPaintedWhateverTheUvsAndTriangles() {
        Mesh stacked = sphereMesh();
        std::ranges::for_each(stacked.vertices,
                              [](Vertex& vertex) { vertex.uv0 = glm::abs(glm::vec2(vertex.position)); });
        Mesh bare = sphereMesh(20);
        std::ranges::for_each(bare.vertices, [](Vertex& vertex) { vertex.uv0 = {0, 0}; });
        for (const Mesh& mesh : {stacked, bare}) {
            const glm::dvec3 place(0.4, 0, std::sqrt(1 - 0.16));
            const QRect mark = extentOf(painted(Piece{mesh}, {strokeFrom(place, place, 0.2)}).render(), isDark);
            // Half of the paint is left at three quarters of the radius.
            COMPARE_NEAR(mark.center().x(), 175, 1.5);
            COMPARE_NEAR(mark.height(), 30, 1.5);
        }
    }

    void aThinLineIsSharpOnTwoTriangles() {
        const QImage image = painted(Piece{cardMesh()}, {strokeFrom({-0.5, 0.2, 0}, {0.5, 0.2, 0}, 0.02)}).render();
        COMPARE_NEAR(extentOf(image, isDark).height(), 3, 1);
        QCOMPARE(countPixels(image, isDark, {86, 114, 98, 2}), 196);
    }

    void laterStrokesEraseAndSubtract() {
        const Stroke across = strokeFrom({-0.6, 0, 0}, {0.6, 0, 0}, 0.2);
        Shot shot = painted(Piece{cardMesh()}, {across, strokeFrom({0, -1, 0}, {0, 1, 0}, 0.2, Stroke::Erase),
                                                strokeFrom({0.5, -1, 0}, {0.5, 1, 0}, 0.2, Stroke::Subtract)});
        shot.set("paint.under=0.5 paint.amount=0.5");
        QCOMPARE(shot.colorAt({-0.5, 0, 0}) + shot.colorAt({0, 0, 0}) + shot.colorAt({0.5, 0, 0}),
                 "#ffffff#bcbcbc#000000");
    }

    void paintFollowsTheBones() {
        Shot shot = painted(riggedSceneOf({{sphereMesh()}}), {strokeFrom({-1, 0, 0}, {-1, 0, 0}, 0.3)});
        QCOMPARE(shot.middle(), "#ffffff");
        shot.look.clip = "turn";
        shot.look.time = 1;
        QCOMPARE(shot.middle(), "#000000");
    }

    void eachUseChangesWhatItSays() {
        const auto with = [](const Mesh& mesh, PaintUse use, const Stroke& stroke) {
            Shot shot = Shot(Piece{mesh}).set("key.azimuth=90 key.elevation=0 key.shadows=false hull.width=24");
            const QImage before = shot.render();
            const QString id = must(paintNodeFor(shot.look, "toon", use));
            if (countDifferences(shot.render(), before) > 0 || must(paintNodeFor(shot.look, "toon", use)) != id) {
                qFatal("An unpainted node changed the picture, or was added twice");
            }
            shot.look.find(id)->set("strokes", Strokes{stroke});
            return shot;
        };
        const glm::dvec3 left(-0.6, 0, 0.8);
        const glm::dvec3 right(0.6, 0, 0.8);
        QCOMPARE(with(sphereMesh(), PaintUse::Shading, strokeFrom(left, left, 0.3)).colorAt(left), "#ffffff");
        QCOMPARE(with(sphereMesh(), PaintUse::Shading, strokeFrom(right, right, 0.3, Stroke::Subtract)).colorAt(right),
                 "#8f8fb8");
        QCOMPARE(with(sphereMesh(), PaintUse::InnerLines, strokeFrom(right, right, 0.3)).colorAt(right), "#5a3c50");
        const auto widthsWith = [&](Stroke::Effect effect) {
            const QImage row = with(sphereMesh(), PaintUse::LineWidth, strokeFrom({1, 0, 0}, {1, 0, 0}, 0.6, effect))
                                   .render()
                                   .copy(0, 135, 270, 1);
            return QPoint(countPixels(row, isBlack, {0, 0, 135, 1}), countPixels(row, isBlack, {135, 0, 135, 1}));
        };
        QCOMPARE(widthsWith(Stroke::Add), QPoint(6, 12));
        QCOMPARE(widthsWith(Stroke::Subtract), QPoint(6, 0));

        Mesh dented = sphereMesh();
        std::ranges::for_each(dented.vertices, [&](Vertex& vertex) {
            vertex.normal =
                glm::distance(glm::dvec3(vertex.position), right) < 0.15 ? glm::vec3(-0.6, 0, 0.8) : vertex.normal;
        });
        QCOMPARE(with(dented, PaintUse::SmoothNormals, strokeFrom(left, left, 0.4)).colorAt(right), "#8f8fb8");
        QCOMPARE(with(dented, PaintUse::SmoothNormals, strokeFrom(right, right, 0.4)).colorAt(right), "#ffffff");
    }

    void aShapeMatchesItsKeysMovesBetweenThemAndFollowsTheBones() {
        Shot shot = Shot(riggedSceneOf({{sphereMesh()}}))
                        .withoutLines()
                        .set("key.elevation=0 key.shadows=false bands.shade=#000 bands.threshold=0.01");
        const auto keyAt = [](double azimuth, double x) {
            return ShapeKey{directionFrom(azimuth, 0), {x, 0, std::sqrt(1 - x * x)}, {0, 0.3, 0}, 0.15};
        };
        Node& shape = *shot.look.find(must(addShadowShape(shot.look, "toon", keyAt(-30, -0.3), false)));
        must(setShapeKey(shape, keyAt(30, 0.1)));
        must(setShapeKey(shape, keyAt(31, 0.3)));
        QCOMPARE(shape.get<ShapeKeys>("keys").size(), 2);
        shot.set("shadow_shape.taper=0 shadow_shape.blend=0 shadow_shape.amount=-2");
        const auto shapeUnder = [&](int azimuth) {
            return extentOf(shot.set(QString("key.azimuth=%1").arg(azimuth)).render(), isDark);
        };
        COMPARE_NEAR(shapeUnder(-30).center().x(), 105, 1.5);
        COMPARE_NEAR(shapeUnder(-30).height(), 58, 2.5);
        COMPARE_NEAR(shapeUnder(31).center().x(), 164, 1.5);
        for (int azimuth = -30; azimuth < 30; azimuth += 2) {
            COMPARE_NEAR(shapeUnder(azimuth + 2).center().x() - shapeUnder(azimuth).center().x(), 2, 3);
        }
        const QImage atRest = shot.set("key.azimuth=-30").render();
        shot.look.clip = "turn";
        shot.look.time = 1;
        shot.camera.orbit(90, 0);
        QCOMPARE_LT(countDifferences(shot.set("key.azimuth=60").render(), atRest), 40);
    }

    void marksAreSavedAndBadOnesRefused() {
        const Shot shot = paintedSample({64, 64});
        must(saveLook(shot.look, scratch("marks.look.json")));
        QVERIFY(must(loadLook(scratch("marks.look.json"))).nodes == shot.look.nodes);
        QByteArray text = bytesOf(scratch("marks.look.json"));
        VERIFY_CONTAINS(
            errorOf(loadLook(writeScratch("bad.look.json", text.replace("\"dabs\": \"", "\"dabs\": \"nan ")))),
            "dab 1: expected x, y, z");
    }

    void paintThatFindsNoSurfaceIsReported() {
        painted(Piece{cardMesh()}, {strokeFrom({9, 9, 9}, {9, 9, 9}, 0.1)}).render();
        VERIFY_CONTAINS(testRenderer().compiled().plan->problems.value(0, Error("none")).message,
                        "paint was painted where");
    }

    void variantsWithOtherPaintAreNotExportedWrongly() {
        Shot shot = painted(Piece{sphereMesh()}, {strokeFrom({0, 0, 1}, {0, 0, 1}, 0.1)});
        must(addVariant(shot.look, "night"));
        const auto exported = [&] {
            ImageCache images;
            return exportTargets()["three"].make(
                {must(compileLook(shot.look, shot.scene, images)), shot.camera, {64, 64}});
        };
        shot.set("paint.amount=-0.5");
        QVERIFY(exported());
        shot.look.find("paint")->set("strokes", Strokes{strokeFrom({0, 1, 0}, {0, 1, 0}, 0.1)});
        VERIFY_CONTAINS(errorOf(exported()), "Paint in the base variant");
    }

    void marksOutlastOtherPresets() {
        Shot shot = paintedSample({270, 270});
        const QImage painted = shot.render();
        const auto marksIn = [](const Look& look) {
            return std::ranges::count_if(
                look.nodes, [](const Node& it) { return it.values.contains("strokes") || it.values.contains("keys"); });
        };
        for (const auto& [kind, name] : {std::pair(LookKind::Outline, "bold"), {LookKind::Material, "three-tone"}}) {
            applyPreset(shot.look, builtInPreset(kind, name), "toon");
            QCOMPARE(marksIn(shot.look), 5);
        }
        for (const char* name : {"anime", "basic"}) {
            applyLookKeepingParts(shot.look, builtInPreset(LookKind::Look, name), *shot.scene);
        }
        setBackground(shot.look, Color::fromRgb(backdrop));
        QCOMPARE_LT(countDifferences(shot.set("key.shadows=false hull.width=6").render(), painted, 2), 10);
    }
};

CELSMITH_TEST(PaintTest)
#include "paint_test.moc"
