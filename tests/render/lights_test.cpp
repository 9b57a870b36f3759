#include "core/compile/compiled_scene.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Shot cardInTheDark() {
    Shot shot(Piece{cardMesh()});
    return shot.set("key.bypass=true bands.shade=#000");
}

/// A ball one metre over a floor, seen from above.
Shot ballOverFloor() {
    Shot shot(sceneOf({{sphereMesh(), placed({0, 1, 0}, glm::vec3(0.3f))}, {cardMesh(), floorAt(0, 2)}}));
    shot.camera = {.eye = {0, 5, 0}, .orthoHeight = 4};
    shot.options.size = {400, 400};
    return shot.set("hull.bypass=true bands.shade=#00f key.azimuth=90 key.elevation=45");
}

} // namespace

class LightsTest : public QObject {
    Q_OBJECT

private slots:
    void lampFadesToItsRange() {
        Shot shot = cardInTheDark();
        shot.addLight("point", "lamp").set("lamp.azimuth=0 lamp.elevation=0 lamp.distance=3 lamp.range=4");
        QCOMPARE(shot.render().pixel(135, 135), encoded(glm::vec3(std::pow(1 - std::pow(0.75f, 4.0f), 2.0f))));
        QCOMPARE(shot.set("lamp.range=2.9").middle(), "#000000");
    }

    void spotLightsItsCone() {
        Shot shot = cardInTheDark();
        shot.addLight("spot", "lamp")
            .set("hull.bypass=true lamp.azimuth=0 lamp.elevation=0 lamp.distance=1 lamp.angle=40 lamp.softness=0.01");
        const QRect pool = extentOf(shot.render(), [](QRgb pixel) { return qRed(pixel) > 0; });
        COMPARE_NEAR(pool.width(), 200 * std::sqrt(2) * std::tan(glm::radians(20.0)), 2);
    }

    void ambientComesFromSkyAndGround() {
        Shot shot(Piece{cubeMesh()});
        shot.addLight("ambient", "air").set("key.bypass=true air.sky=#4080ff air.ground=#804000 air.intensity=1");
        shot.camera.eye = {0, 5, 0};
        QCOMPARE(shot.middle(), "#4080ff");
        shot.camera.eye = {0, -5, 0};
        QCOMPARE(shot.middle(), "#804000");
    }

    void everyLightOfAFullRigCounts() {
        Shot shot = cardInTheDark();
        for (size_t i = 0; i < mostLights; ++i) {
            const QString id = "light" + QString::number(i);
            shot.addLight(QStringList{"sun", "point", "spot"}[qsizetype(i % 3)], id);
            shot.set(QString("%1.intensity=0.02 %1.shadows=%2").arg(id, i < 6 ? "true" : "false") +
                     (i % 3 > 0 ? QString(" %1.range=200").arg(id) : ""));
        }
        QCOMPARE(shot.render().pixel(135, 135), encoded(glm::vec3(0.02f * mostLights)));
        VERIFY_CONTAINS(errorOf(checkLook(shot.addLight("sun", "one_more").look)), "at most 32");
    }

    void lightCanFollowTheCamera() {
        Shot shot(Piece{sphereMesh()});
        shot.camera.eye = {0, 0, -5};
        QCOMPARE(shot.set("bands.shade=#00f").middle(), "#0000ff");
        QCOMPARE(shot.set("key.fixed_to=camera").middle(), "#ffffff");
    }

    void threeLampsCanKeepTwoTones() {
        Shot shot(Piece{sphereMesh()});
        shot.set("key.bypass=true hull.bypass=true");
        for (const int azimuth : {40, 70, 100}) {
            const QString id = "lamp" + QString::number(azimuth);
            shot.addLight("point", id).set(QString("%1.azimuth=%2 %1.intensity=0.9").arg(id).arg(azimuth));
        }
        QVERIFY(colorsIn(shot.render()).size() > 3);
        QCOMPARE(colorsIn(shot.set("bands.combine=merge").render()), QSet<QRgb>({backdrop, 0xffffffff, 0xff8f8fb8}));
    }

    void brightLightKeepsItsHue() {
        Shot sun(Piece{cardMesh()});
        QCOMPARE(sun.set("key.color=#ffb070 key.intensity=3").middle(), "#ffb070");
        QCOMPARE(sun.set("bands.limit=false").render().pixel(135, 135),
                 encoded(Color{0xff, 0xb0, 0x70}.linear() * 3.0f));

        Shot lamp = cardInTheDark();
        lamp.addLight("point", "lamp")
            .set("lamp.color=#ffb070 lamp.intensity=3 lamp.azimuth=0 lamp.elevation=0 lamp.distance=0.007");
        QCOMPARE(lamp.middle(), "#ffb070");
    }

    void sunShadowIsTheShadeColourInTheRightPlace() {
        Shot shot = ballOverFloor();
        const QImage floor = shot.render().copy(0, 0, 165, 400);
        const QRectF shadow = extentOf(floor, [](QRgb pixel) { return pixel == 0xff0000ff; });
        COMPARE_NEAR(shadow.center().x(), 100, 1);
        COMPARE_NEAR(shadow.width(), 60 * std::sqrt(2), 1.5);
        COMPARE_NEAR(shadow.height(), 60, 1.5);
        QCOMPARE(colorsIn(floor).size(), 2);
        QCOMPARE(shot.set("key.shadows=false").render().pixel(100, 200), 0xffffffff);
    }

    void lampsCastShadows_data() {
        QTest::addColumn<QString>("type");
        QTest::newRow("spot") << "spot";
        QTest::newRow("point") << "point";
    }

    void lampsCastShadows() {
        QFETCH(QString, type);
        Shot shot = ballOverFloor();
        shot.addLight(type, "lamp")
            .set(
                "key.bypass=true lamp.shadows=true lamp.azimuth=90 lamp.elevation=50 lamp.distance=1.5 lamp.range=200");
        shot.set(type == "spot" ? "lamp.angle=150" : "");
        const glm::vec3 lamp = placeLights(shot.look, shot.scene->bounds, {}).front().position;
        const QPoint expected = shot.pixelOf(glm::mix(lamp, glm::vec3(0, 1, 0), lamp.y / (lamp.y - 1)));
        const QImage floor = shot.render().copy(0, 0, 168, 400);
        const QRect shadow = extentOf(floor, isBlack);
        COMPARE_NEAR(QLineF(shadow.center(), expected).length(), 0, 5);
        COMPARE_NEAR(countPixels(floor, isBlack) / double(shadow.width() * shadow.height()), std::numbers::pi / 4,
                     0.03);
    }

    void groundCatchesTheShadow() {
        Shot shot(Piece{sphereMesh()});
        shot.add("ground").wire("ground.ground", "output.ground");
        shot.set("key.azimuth=90 key.elevation=45 ground.color=#fff ground.shade=#00f ground.fade=0");
        shot.camera = {.eye = {0, 9, 0}, .orthoHeight = 6};
        const QImage image = shot.render();
        QCOMPARE(image.pixel(shot.pixelOf({-1.8, -1, 0})), 0xff0000ff);
        QCOMPARE(image.pixel(shot.pixelOf({1.8, -1, 0})), 0xffffffff);
    }

    void lowPolySphereHasOneCleanTerminator() {
        Shot shot(Piece{sphereMesh(16)});
        shot.options.size = {540, 540};
        for (const char* light :
             {"key.azimuth=88 key.elevation=3", "key.azimuth=-70 key.elevation=25", "key.azimuth=115"}) {
            const QImage shadowed = shot.set(light).set("key.shadows=true").render();
            QCOMPARE(countDifferences(shadowed, shot.set("key.shadows=false").render()), 0);
        }
    }

    void castShadowIsCrispAcrossARamp() {
        Shot shot(sceneOf({{sphereMesh()}, {cardMesh(), placed({0, 1.5, 2}, {2, 1.5, 1})}}));
        shot.add("ramp").wire("ramp.color", "surface.color").set("hull.bypass=true key.azimuth=0 key.elevation=0");
        shot.camera.eye = {5, 0, 0};
        shot.options.size = {540, 540};
        const QImage image = shot.render().copy(140, 0, 400, 540);
        QCOMPARE(colorsIn(image), QSet<QRgb>({backdrop, 0xff6f6fa3, 0xffc9bcd4, 0xffffffff}));
        // The card shades the upper half, with a straight edge.
        QCOMPARE(countPixels(image, [](QRgb pixel) { return qRed(pixel) > 0x6f; }, {0, 0, 400, 269}), 0);
        QCOMPARE(changesInRow(image, 272), 3);
    }
};

CELSMITH_TEST(LightsTest)
#include "lights_test.moc"
