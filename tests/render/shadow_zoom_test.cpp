#include "core/compile/picking.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr glm::vec3 tipOfTheComb(-0.5, 0.6, 0.4);

/// From 2 to 10 cm wide: the left and the right edge of each.
std::vector<glm::vec2> teeth() {
    std::vector<glm::vec2> edges;
    float left = tipOfTheComb.x;
    for (int centimetres = 2; centimetres <= 10; ++centimetres) {
        const float width = float(centimetres) / 100;
        edges.emplace_back(left, left + width);
        left += 2 * width;
    }
    return edges;
}

Mesh strips(const std::vector<glm::vec2>& edges) {
    Mesh all;
    for (const glm::vec2 edge : edges) {
        const glm::mat4 place =
            placed({(edge.x + edge.y) / 2, tipOfTheComb.y, 0}, {(edge.y - edge.x) / 2, 1, tipOfTheComb.z}) *
            floorAt(0, 1);
        for (const std::uint32_t index : cardMesh().indices) {
            Vertex vertex = cardMesh().vertices[index];
            vertex.position = place * glm::vec4(vertex.position, 1);
            vertex.normal = {0, 1, 0};
            all.indices.push_back(std::uint32_t(all.vertices.size()));
            all.vertices.push_back(vertex);
        }
    }
    return all;
}

/// `kind` is `still`; `posed`, where a bone swings it; or `cutout`, where a texture has the teeth.
Shot combOnAFloor(float setSize, const QString& kind = "still") {
    Piece comb{strips(teeth()), glm::mat4(1), {.baseColor = {1, 0, 0, 1}}, "comb"};
    comb.material.twoSided = true;
    if (kind == "cutout") {
        constexpr int centimetres = 128;
        QImage alpha(centimetres, 1, QImage::Format_RGBA8888);
        for (int x = 0; x < centimetres; ++x) {
            const float along = tipOfTheComb.x + (float(x) + 0.5f) / 100;
            const bool isTooth =
                std::ranges::any_of(teeth(), [&](glm::vec2 edge) { return along > edge.x && along < edge.y; });
            alpha.setPixelColor(x, 0, {255, 255, 255, isTooth ? 255 : 0});
        }
        comb.mesh = strips({{tipOfTheComb.x, tipOfTheComb.x + centimetres / 100.0f}});
        comb.material.baseMap.image = std::make_shared<const Image>("teeth", alpha);
        comb.material.alphaMode = AlphaMode::Cutout;
    }
    const std::vector<Piece> pieces{comb, {cardMesh(), floorAt(0, setSize / 2), white, "floor"}};
    Shot shot(kind == "posed" ? riggedSceneOf(pieces) : sceneOf(pieces));
    shot.look.clip = kind == "posed" ? "turn" : "";
    shot.look.time = 0.5;
    return shot.withoutLines();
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
            if (!hit || hit->instance != &compiled.scene->instances.back()) {
                seen.scanLine(y)[x] = Other;
                continue;
            }
            const glm::vec3 toLight =
                light.kind == LightKind::Sun ? light.toLight : glm::normalize(light.position - hit->position);
            seen.scanLine(y)[x] =
                pickSurface(compiled, camera, {hit->position + toLight * 0.01f, toLight}) ? Shaded : Lit;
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
        QTest::addColumn<QString>("comb");
        QTest::addColumn<QSize>("size");
        const auto addRow = [](const char* light, float setSize, double zoom, const char* comb,
                               QSize size = {480, 360}) {
            QTest::addRow("%s, %g m, %g times, %s, %d high", light, setSize, zoom, comb, size.height())
                << setSize << zoom << light << comb << size;
        };
        for (const double zoom : {1, 10, 50}) {
            for (const char* light : {"sun", "spot", "point"}) {
                addRow(light, 4, zoom, "still");
                addRow(light, 200, zoom, "still");
            }
            addRow("sun", 200, zoom, "posed");
            addRow("sun", 200, zoom, "cutout");
        }
        addRow("sun", 200, 1, "still", {1920, 1080});
        // This one is drawn in tiles.
        addRow("sun", 200, 3, "still", {200, 4400});
    }
    void edgesLieWhereRaysPutThem() {
        QFETCH(const float, setSize);
        QFETCH(const double, zoom);
        QFETCH(const QString, light);
        QFETCH(const QString, comb);
        QFETCH(const QSize, size);
        Shot shot = combOnAFloor(setSize, comb);
        if (light != "sun") {
            removeNodes(shot.look, {"key"});
            shot.addLight(light, "key").set("key.stands=in_the_world key.distance=5 key.range=100");
        }
        shot.set("key.shadows=true key.azimuth=-50 key.elevation=55 bands.softness=0");
        ImageCache images;
        const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
        const Light key = compiled.lights(shot.camera).front();
        // At the shadow of the tip of the first tooth.
        const glm::vec3 tip =
            comb == "posed" ? compiled.pose().joints.front() * glm::vec4(tipOfTheComb, 1) : tipOfTheComb;
        const glm::vec3 along = key.kind == LightKind::Sun ? -key.toLight : tip - key.position;
        shot.camera = {.target = tip - along * (tip.y / along.y)};
        shot.camera.eye = shot.camera.target + glm::dvec3(2.5, 4, 3) / zoom;
        shot.options.size = size;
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
