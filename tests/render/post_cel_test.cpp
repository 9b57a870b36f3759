#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

float grey(glm::vec3 color) {
    return glm::dot(color, glm::vec3(0.3f, 0.59f, 0.11f));
}

struct Pixel {
    glm::vec3 scene;
    glm::vec3 base;
    float light;
};

/// The share of the model's pixels on which the shot is within 1/255 of `formula`, run on the shot's own buffers.
double agreement(const Shot& shot, const std::function<glm::vec3(const Pixel&)>& formula) {
    const QImage picture = shot.render();
    const QImage scene = lastBuffer("scene");
    const QImage base = lastBuffer("base");
    const QImage light = lastBuffer("light");
    const QImage expected = paintImage(picture.size(), [&](QPoint at) {
        return texelOf(scene, at).a == 0 ? linearOf(backdrop)
                                         : formula({texelOf(scene, at), texelOf(base, at), texelOf(light, at).r});
    });
    return 1 - double(countDifferences(picture, expected, 1)) /
                   countPixels(expected, [](QRgb pixel) { return pixel != backdrop; });
}

Shot litSample(const QString& look) {
    return framedShot({}, look, {400, 500})
        .addLight("point", "lamp")
        .set("lamp.color=#ff6020 lamp.azimuth=-70 lamp.intensity=2");
}

/// Red in light and blue in shadow, whatever the base colour.
constexpr auto flatTones =
    "cel.transition=0 cel.light_blend=0 cel.shadow_blend=0 cel.light_tint=#f00 cel.shadow_tint=#00f "
    "key.azimuth=90 key.elevation=0 ambient.intensity=0";
bool isRed(QRgb pixel) {
    return qRed(pixel) > 0 && qGreen(pixel) == 0 && qBlue(pixel) == 0;
}

} // namespace

class PostCelTest : public QObject {
    Q_OBJECT

private slots:
    void twoTonesMatchTheFormula() {
        const Shot shot = litSample("post-two-tone").set("cel.light_tint=#ffe0c0 cel.shadow_tint=#405080");
        QCOMPARE_GE(agreement(shot,
                              [](const Pixel& pixel) {
                                  const float lit = glm::smoothstep(0.4f, 0.6f, std::min(pixel.light, 1.0f));
                                  return pixel.base * glm::mix(linearOf(0x405080), linearOf(0xffe0c0), lit) +
                                         0.5f * pixel.scene;
                              }),
                    0.999);
    }

    void darknessMatchesTheFormula() {
        Shot shot = litSample("post-darkness")
                        .set("bloom.bypass=true cel.threshold=1.2 cel.light_gain=1.5 cel.light_blend=0.1 "
                             "cel.shadow_blend=0.3 cel.shadow_tint=#405080");
        QCOMPARE_GE(agreement(shot,
                              [](const Pixel& pixel) {
                                  return pixel.light > 1.2f ? pixel.base * 1.5f + 0.1f * pixel.scene
                                                            : pixel.base * linearOf(0x405080) + 0.3f * pixel.scene;
                              }),
                    0.999);
    }

    void bandsMatchTheFormula() {
        for (const size_t count : {fewestBands, size_t(8), mostBands}) {
            Bands bands;
            for (size_t i = count; i > 0; --i) {
                bands.push_back({2.0 * double(i) / double(count), 0.1 + 0.7 * double(i) / double(count)});
            }
            Shot shot = litSample("post-bands");
            shot.look.find("cel")->values["bands"] = bands;
            QCOMPARE_GE(agreement(shot,
                                  [&](const Pixel& pixel) {
                                      glm::vec3 banded(5);
                                      for (const Band& band : bands) {
                                          banded =
                                              pixel.light <= band.threshold ? pixel.base * float(band.gain) : banded;
                                      }
                                      return grey(banded) * glm::normalize(pixel.scene) * 1.5f;
                                  }),
                        0.999);
        }
    }

    void lightIsTheClassicRatioOnMatteSurfaces() {
        Shot shot(Piece{sphereMesh(), placed({}), {.baseColor = {0.8, 0.3, 0.1, 1}}}, "post-two-tone");
        shot.set("shading.specular=0 key.color=#ffc080 ambient.sky=#4080ff").render();
        for (const QPoint at : {QPoint(135, 135), {190, 90}, {60, 170}}) {
            COMPARE_NEAR(texelOf(lastBuffer("light"), at).r,
                         grey(texelOf(lastBuffer("scene"), at)) / grey(texelOf(lastBuffer("base"), at)), 0.003);
        }
    }

    void everySurfaceBandsAtTheSamePlace_data() {
        QTest::addColumn<ModelMaterial>("material");
        QTest::newRow("matte") << white;
        QTest::newRow("black") << ModelMaterial{.baseColor = {0.002, 0, 0.002, 1}};
        QTest::newRow("metal") << ModelMaterial{.metallic = 1, .roughness = 0.3f};
        QTest::newRow("shiny") << ModelMaterial{.roughness = 0.1f};
        QTest::newRow("emissive") << ModelMaterial{.emission = glm::vec3(4)};
    }

    void everySurfaceBandsAtTheSamePlace() {
        QFETCH(ModelMaterial, material);
        Shot shot(Piece{sphereMesh(), placed({}), material}, "post-two-tone");
        COMPARE_NEAR(extentOf(shot.set(flatTones).render(), isRed).left(), 135 + 50, 1);
    }

    void fogDoesNotMoveTheBands() {
        Shot shot(Piece{sphereMesh()}, "post-two-tone");
        shot.set(flatTones).chain("fog").set("fog.color=#000 fog.start=-2 fog.end=0");
        const QImage image = shot.render();
        COMPARE_NEAR(extentOf(image, isRed).left(), 135 + 50, 1);
        QCOMPARE_LT(qRed(image.pixel(200, 135)), 200);
    }

    void maskRespectsOcclusion() {
        Shot shot(sceneOf({{cardMesh(), placed({-0.5, 0, 0}), white, "back"},
                           {cardMesh(), placed({1, 0, 1}), white, "front"}}),
                  "post-two-tone");
        shot.set(flatTones).set("key.azimuth=0 key.shadows=false cel.objects=back");
        const auto restyled = [&](const QString& settings) {
            return extentOf(shot.set(settings).render().copy(0, 135, 270, 1), isRed);
        };
        QCOMPARE(restyled("cel.mask=only_these"), QRect(0, 0, 135, 1));
        QCOMPARE(restyled("cel.mask=all_but_these"), QRect(135, 0, 135, 1));
        QCOMPARE(restyled("cel.mask=all"), QRect(0, 0, 270, 1));
        QCOMPARE(restyled("cel.max_distance=4.5"), QRect(135, 0, 135, 1));
    }

    void hullsAndBackgroundAreLeftAlone() {
        Shot shot(Piece{sphereMesh()});
        shot.chain("post_cel").set("hull.width=20 hull.color=#123456 post_cel.shadow_gain=9");
        QCOMPARE(shot.render().pixel(237, 135), 0xff123456);
        QCOMPARE(shot.render().pixel(245, 135), backdrop);
    }
};

CELSMITH_TEST(PostCelTest)
#include "post_cel_test.moc"
