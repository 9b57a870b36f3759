#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// The sample, on the floor of a second model that has a roof three metres up.
Shot underARoof() {
    const QString roof = writeScratch("roof.obj", "v -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 0 -4\nf 1 2 3 4\n"
                                                  "v -2 3 2.5\nv 2 3 2.5\nv 2 3 -1\nv -2 3 -1\nf 5 6 7 8\n");
    return framedShot({}, "basic", {270, 270}).withoutLines().set("key.shadows=true").addModel(roof, {});
}

} // namespace

class ToonLightsTest : public QObject {
    Q_OBJECT

private slots:
    void lightForTheHeroChangesNoPixelOfTheSet_data() {
        QTest::addColumn<QString>("type");
        for (const char* type : {"sun", "point", "spot", "ambient"}) {
            QTest::newRow(type) << type;
        }
    }
    void lightForTheHeroChangesNoPixelOfTheSet() {
        QFETCH(const QString, type);
        Shot shot = underARoof().set("key.intensity=0.5 key.elevation=25");
        shot.camera = {{2, 1.5, 4}, {0, 0.6, 0}};
        const QImage hero = Shot(shot).set("model:roof.visible=false").render();
        const QImage before = shot.render();
        shot.addLight(type, "own").set("own.shines_on=hero own.intensity=0.4");
        const QImage after = shot.set(type == "ambient" ? "" : "own.shadows=true own.azimuth=-40").render();
        int onHero = 0;
        int onSet = 0;
        for (int y = 0; y < before.height(); ++y) {
            for (int x = 0; x < before.width(); ++x) {
                (hero.pixel(x, y) == backdrop ? onSet : onHero) += int(before.pixel(x, y) != after.pixel(x, y));
            }
        }
        QCOMPARE(onSet, 0);
        QCOMPARE_GT(onHero, 500);
        QCOMPARE_GT(countDifferences(after, shot.set("own.shines_on=everything").render()), 1000);
    }

    void roofShadesTheFaceWhileTheNoseDoesNot() {
        Shot face = Shot(sceneOf({{cardMesh()}, {cubeMesh(), placed({0, 0.4, 0.2}, glm::vec3(0.2f)), white, "nose"}}))
                        .withoutLines();
        face.set("key.shadows=true key.azimuth=0 key.elevation=50 bands.shade=#000000");
        QCOMPARE(face.middle(), "#000000");
        QCOMPARE(face.set("surface.self_shadows=false").middle(), "#ffffff");

        Shot figure = underARoof().set("key.azimuth=0 key.elevation=70 bands.shade=#000000 surface.self_shadows=false");
        figure.camera = {{0, 1, 3}, {0, 0.7, 0}};
        const auto isLit = [](QRgb pixel) { return pixel != backdrop && !isBlack(pixel); };
        const QRect body(100, 60, 70, 70);
        QCOMPARE_GT(countPixels(Shot(figure).set("model:roof.visible=false").render(), isLit, body), 1000);
        QCOMPARE(countPixels(figure.render(), isLit, body), 0);
    }

    void lampThatOnlyTintsAddsNoTerminator() {
        Shot shot = Shot(Piece{sphereMesh()}).withoutLines().addLight("point", "lamp");
        shot.set(
            "key.bypass=true lamp.color=#ff8040 lamp.azimuth=90 lamp.elevation=0 lamp.range=200 bands.shade=#000000");
        QCOMPARE(shot.colorAt({-0.7, 0, 0.7}), "#000000");
        shot.set("lamp.only_tints=true bands.push=-0.7");
        QCOMPARE(colorsIn(shot.render()), (QSet<QRgb>{backdrop, 0xffff8040}));
    }

    void poolFallsInBands() {
        Shot shot = Shot(Piece{cardMesh()}).withoutLines().addLight("point", "lamp");
        shot.set("key.bypass=true lamp.azimuth=0 lamp.elevation=0 lamp.distance=0.2 lamp.range=0.7");
        QCOMPARE_GT(colorsIn(shot.render()).size(), 50);
        QCOMPARE(
            colorsIn(shot.set("lamp.bands=3").render()),
            (QSet<QRgb>{backdrop, 0xff000000, encoded(glm::vec3(1 / 3.0f)), encoded(glm::vec3(2 / 3.0f)), 0xffffffff}));
    }

    void materialKeepsALeastBrightnessAndItsStep() {
        Shot shot = Shot(Piece{sphereMesh()})
                        .withoutLines()
                        .set("surface.least_brightness=0.25 key.azimuth=90 key.elevation=0");
        QCOMPARE(shot.colorAt({0.7, 0, 0.7}), "#ffffff");
        QCOMPARE(colorsIn(shot.set("key.intensity=0").render()), (QSet<QRgb>{backdrop, encoded(glm::vec3(0.25f))}));
        QCOMPARE(colorsIn(shot.set("key.intensity=0.2").render()).size(), 3);
    }

    void materialLimitsTheColourOfLight() {
        Shot shot = Shot(Piece{cardMesh()}).set("key.color=#ff0000 surface.light_tint=0");
        QCOMPARE(QColor(shot.middle()).rgb(), encoded(glm::vec3(0.3f)));
        QCOMPARE(QColor(shot.set("surface.light_tint=0.5").middle()).rgb(), encoded({0.65, 0.15, 0.15}));
    }

    void shadowEdgeIsAsWideAsItsSoftness() {
        // The shadow's edge lies at X = -0.5, and the light's slant widens it.
        Shot shot =
            Shot(sceneOf({{cardMesh(), placed({}, glm::vec3(2))}, {cardMesh(), placed({1.5, 0, 1}), white, "caster"}}))
                .withoutLines();
        shot.set("key.shadows=true key.azimuth=45 key.elevation=0 bands.shade=#000000").options.samples = 16;
        const auto isBetween = [](QRgb pixel) { return qRed(pixel) > 3 && qRed(pixel) < 254; };
        const auto width = [&] { return lengthAlong(shot.render(), {20, 135}, {150, 135}, isBetween) / 100; };
        QCOMPARE_LE(width(), 0.02);
        shot.set("key.soft_shadows=true key.shadow_softness=0.2");
        COMPARE_NEAR(width(), 0.2 * std::numbers::sqrt2, 0.03);
    }
};

CELSMITH_TEST(ToonLightsTest)
#include "toon_lights_test.moc"
