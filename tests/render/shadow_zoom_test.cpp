#include "core/compile/picking.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr glm::vec3 tipOfTheComb(-0.5, 0.6, 0.4);

/// Teeth from 2 to 10 cm wide, over a floor.
Shot combOnAFloor(float setSize) {
    std::vector<Piece> pieces{{cardMesh(), floorAt(0, setSize / 2), white, "floor"}};
    float left = tipOfTheComb.x;
    for (int centimetres = 2; centimetres <= 10; ++centimetres) {
        const float width = float(centimetres) / 100;
        pieces.push_back({cardMesh(),
                          placed({left + width / 2, tipOfTheComb.y, 0}, {width / 2, 1, tipOfTheComb.z}) * floorAt(0, 1),
                          {.baseColor = {1, 0, 0, 1}},
                          QString::number(pieces.size())});
        left += 2 * width;
    }
    return Shot(sceneOf(pieces)).withoutLines();
}

enum Seen : uchar { Other, Lit, Shaded };

/// What a ray through each pixel finds on the floor.
QImage traced(const CompiledScene& compiled, const Camera& camera, const Light& light, QSize size) {
    QImage seen(size, QImage::Format_Grayscale8);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const glm::dvec2 point((x + 0.5) / size.width(), (y + 0.5) / size.height());
            const auto hit =
                pickSurface(compiled, camera, camera.rayThrough(point, double(size.width()) / size.height()));
            const auto isBlocked = [&](const Instance& tooth) {
                const glm::vec3 toLight =
                    light.kind == LightKind::Sun ? light.toLight : glm::normalize(light.position - hit->position);
                return !hitsAlong({hit->position, toLight}, *compiled.scene, compiled.pose(), tooth).empty();
            };
            seen.scanLine(y)[x] = !hit || hit->instance->object != compiled.scene->instances.front().object ? Other
                                  : std::ranges::any_of(compiled.scene->instances | std::views::drop(1), isBlocked)
                                      ? Shaded
                                      : Lit;
        }
    }
    return seen;
}

/// Of the pixels on the traced edge, those that have both light and shade within a pixel in the picture.
double shareOfEdgeInPlace(const QImage& picture, const QImage& seen) {
    int edge = 0;
    int inPlace = 0;
    for (int y = 2; y < seen.height() - 2; ++y) {
        for (int x = 2; x < seen.width() - 2; ++x) {
            for (const QPoint step : {QPoint(1, 0), QPoint(0, 1)}) {
                const int here = seen.constScanLine(y)[x];
                if (const int next = seen.constScanLine(y + step.y())[x + step.x()];
                    here == Other || next == Other || here == next) {
                    continue;
                }
                std::array<bool, 2> has{};
                for (int v = y - 1; v <= y + 1 + step.y(); ++v) {
                    for (int u = x - 1; u <= x + 1 + step.x(); ++u) {
                        has[qGreen(picture.pixel(u, v)) > 215 ? 0 : 1] |= seen.constScanLine(v)[u] != Other;
                    }
                }
                ++edge;
                inPlace += has[0] && has[1] ? 1 : 0;
            }
        }
    }
    return edge < 100 ? 0 : double(inPlace) / edge;
}

} // namespace

class ShadowZoomTest : public QObject {
    Q_OBJECT

private slots:
    void edgesLieWhereRaysPutThem_data() {
        QTest::addColumn<float>("setSize");
        QTest::addColumn<double>("zoom");
        QTest::addColumn<QString>("light");
        for (const char* light : {"sun", "spot"}) {
            for (const float setSize : {4.0f, 200.0f}) {
                for (const double zoom : {1, 10, 50}) {
                    QTest::addRow("%s, %g m, %g times", light, setSize, zoom) << setSize << zoom << light;
                }
            }
        }
    }
    void edgesLieWhereRaysPutThem() {
        QFETCH(const float, setSize);
        QFETCH(const double, zoom);
        QFETCH(const QString, light);
        Shot shot = combOnAFloor(setSize);
        if (light == "spot") {
            removeNodes(shot.look, {"key"});
            shot.addLight("spot", "key").set("key.stands=in_the_world key.distance=5 key.range=100 key.angle=70");
        }
        shot.set("key.shadows=true key.azimuth=-50 key.elevation=55 bands.softness=0");
        ImageCache images;
        const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
        const Light key = compiled.lights(shot.camera).front();
        // At the shadow of the tip of the first tooth.
        const glm::vec3 along = key.kind == LightKind::Sun ? -key.toLight : tipOfTheComb - key.position;
        shot.camera = {.target = tipOfTheComb - along * (tipOfTheComb.y / along.y)};
        shot.camera.eye = shot.camera.target + glm::dvec3(2.5, 4, 3) / zoom;
        shot.options.size = {480, 360};
        const QImage picture = shot.render();
        keepPicture(picture, "shadow");
        const double share = shareOfEdgeInPlace(picture, traced(compiled, shot.camera, key, picture.size()));
        qInfo("%.2f%% of the edge is within a pixel", share * 100);
        QCOMPARE_GE(share, 0.99);
    }

    void lampInTheWorldIgnoresTheModelAndTheRig() {
        Shot shot = combOnAFloor(200);
        shot.addLight("point", "lamp")
            .set("lamp.stands=in_the_world lamp.offset=30,2,-8 lamp.distance=0 lamp.range=3 rig.turn=70");
        const Light lamp = placeLights(shot.look, shot.scene->bounds, shot.camera).back();
        COMPARE_PLACE(lamp.position, 30, 2, -8);
        QCOMPARE(lamp.range, 3);
    }
};

CELSMITH_TEST(ShadowZoomTest)
#include "shadow_zoom_test.moc"
