#include "core/look/edit/painting.h"
#include "tests/render/painting_reference.h"
#include "tests/support/marks.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr QRgb sky = 0xff90b8e0;

Piece card(const QString& name, glm::vec3 place, glm::vec2 halfSize, glm::vec3 color) {
    return {cardMesh(), placed(place, {halfSize, 1}), {.baseColor = {color, 1}}, name};
}

/// Unlit, at 100 pixels a metre.
Shot paintedShot(std::vector<Piece> pieces, const QString& node) {
    Shot shot = Shot(sceneOf(std::move(pieces))).withoutLines().wire("model.color", "surface.color").chain(node);
    return shot.set("background.color=" + QColor(sky).name());
}

Shot threeCards(const QString& node) {
    return paintedShot({card("wall", {0, 0, -2}, {0.9, 0.8}, {0.8, 0.6, 0.3}),
                        card("door", {0.5, -0.3, 0}, {0.5, 0.6}, {0.5, 0.04, 0.03}),
                        card("wire", {-0.4, 0.2, 0.5}, {0.02, 0.9}, {0.02, 0.03, 0.1})},
                       node);
}

Shot unpainted(Shot shot, const QString& node) {
    return shot.set(node + ".bypass=true");
}

QImage coverOf(Shot shot) {
    shot.options.transparent = true;
    return shot.render();
}

bool isCovered(QRgb pixel) {
    return qAlpha(pixel) > 16;
}

/// The mean change from each pixel to the one a step away.
double roughness(const QImage& image, QPoint step) {
    double sum = 0;
    const QRect area = image.rect().adjusted(4, 4, -4, -4);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            sum += difference(image.pixel(x, y), image.pixel(QPoint(x, y) + step));
        }
    }
    return sum / area.width() / area.height();
}

void addNodeRows() {
    QTest::addColumn<QString>("node");
    QTest::newRow("watercolor") << "watercolor";
    QTest::newRow("oil") << "oil";
}

} // namespace

class PaintingTest : public QObject {
    Q_OBJECT

private slots:
    void watercolorMatchesItsReference() {
        Shot shot = threeCards("watercolor");
        shot.options.size = {144, 144};
        shot.set("watercolor.simplify=14 watercolor.tremor=14 watercolor.edge_width=12 watercolor.bleed=70 "
                 "watercolor.paper_size=24 watercolor.wash_size=300 watercolor.border=50 watercolor.dry_brush=0.9");
        const QImage picture = shot.render();
        const reference::Watercolor painting(*shot.look.find("watercolor"), lastBuffer("scene"), lastBuffer("geometry"),
                                             shot.camera);
        const QImage expected = paintImage(picture.size(), [&](QPoint pixel) {
            return painting.over(linearOf(sky), glm::vec2(pixel.x(), pixel.y()) + 0.5f);
        });
        keepPicture(picture, "shader");
        keepPicture(expected, "reference");
        QCOMPARE_LT(countDifferences(picture, expected, 2), 144 * 144 / 200);
    }

    void oilMatchesItsReference() {
        Shot shot = threeCards("oil").set("oil.simplify=14 oil.stroke_size=80 oil.canvas_size=31 oil.canvas=1");
        shot.options.size = {144, 144};
        const QImage picture = shot.render();
        const reference::Oil painting(*shot.look.find("oil"), lastBuffer("scene"), lastBuffer("geometry"),
                                      linearOf(sky));
        const QImage expected = paintImage(
            picture.size(), [&](QPoint pixel) { return painting.at(glm::vec2(pixel.x(), pixel.y()) + 0.5f); });
        keepPicture(picture, "shader");
        keepPicture(expected, "reference");
        QCOMPARE_LT(countDifferences(picture, expected, 2), 144 * 144 / 200);
    }

    // A game has nothing to show behind a model, so paint may only add to what is covered.
    void paintRunsPastTheSilhouetteAndNeverShortOfIt_data() { addNodeRows(); }
    void paintRunsPastTheSilhouetteAndNeverShortOfIt() {
        QFETCH(QString, node);
        const Shot shot = paintedShot({card("door", {}, {0.5, 0.5}, {0.5, 0.04, 0.03})}, node)
                              .set(node == "oil" ? "oil.looseness=1 oil.stroke_size=60"
                                                 : "watercolor.wetness=1 watercolor.tremor=12");
        const QImage cover = coverOf(shot);
        QCOMPARE(countPixels(cover, [](QRgb pixel) { return qAlpha(pixel) == 255; }, {85, 85, 100, 100}), 10000);
        QCOMPARE_GT(countPixels(cover, isCovered), 10300);
        QVERIFY(QRect(70, 70, 130, 130).contains(extentOf(cover, isCovered)));
    }

    void masksChooseWhatIsPainted_data() { addNodeRows(); }
    void masksChooseWhatIsPainted() {
        QFETCH(QString, node);
        const QImage plain = unpainted(threeCards(node), node).render();
        const auto changed = [&](const QString& mask, const QRect& area) {
            const QImage picture = threeCards(node).set(QString("%1.mask=%2 %1.objects=door").arg(node, mask)).render();
            return countDifferences(picture.copy(area), plain.copy(area), 1) / double(area.width() * area.height());
        };
        const QRect door(136, 106, 98, 118);
        const QRect wall(46, 56, 88, 158);
        const QRect background(0, 0, 270, 40);
        QCOMPARE_GT(changed("only_these", door), 0.5);
        QCOMPARE(changed("only_these", wall), 0);
        QCOMPARE(changed("only_these", background), 0);
        QCOMPARE(changed("all_but_these", door), 0);
        QCOMPARE_GT(changed("all_but_these", wall), 0.5);
        QCOMPARE_GT(changed("all_but_these", background), 0.5);
    }

    void theBrushPaintsWhereItApplies_data() { addNodeRows(); }
    void theBrushPaintsWhereItApplies() {
        QFETCH(QString, node);
        Shot shot = paintedShot({card("wall", {}, {1, 1}, {0.8, 0.6, 0.3})}, node);
        const QImage plain = unpainted(shot, node).render();
        shot.look.find(must(paintNodeFor(shot.look, "toon", PaintUse::Media)))
            ->set("strokes", Strokes{strokeFrom({0.5, -0.5, 0}, {0.5, 0.5, 0}, 0.45, Stroke::Subtract)});
        const QImage picture = shot.render();
        const QRect kept(175, 95, 20, 80);
        const QRect painted(65, 95, 20, 80);
        QCOMPARE(countDifferences(picture.copy(kept), plain.copy(kept), 1), 0);
        QCOMPARE_GT(countDifferences(picture.copy(painted), plain.copy(painted), 1), 800);
    }

    void aLargerPictureIsTheSamePainting_data() { addNodeRows(); }
    void aLargerPictureIsTheSamePainting() {
        QFETCH(QString, node);
        Shot shot = threeCards(node).set(node == "oil" ? "oil.stroke_size=70" : "watercolor.paper_size=14");
        const auto shrunk = [](Shot it, int side) {
            it.options.size = {side, side};
            return it.render().scaled(90, 90, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        const QImage large = shrunk(shot, 720);
        QCOMPARE_LT(countDifferences(large, shrunk(shot, 360), 4),
                    countDifferences(large, shrunk(unpainted(shot, node), 360), 4) / 8);
    }

    void wetColorDoesNotRunOverWhatIsDryAndInFront() {
        // How many pixels of the white card the red one reaches, when it stands that far in front.
        const auto stained = [](float depth) {
            Shot shot = paintedShot({card("red", {-0.6, 0, depth}, {0.6, 1.3}, {1, 0, 0}),
                                     card("white", {0.6, 0, 0}, {0.6, 1.3}, {1, 1, 1})},
                                    "watercolor");
            shot.set("watercolor.bleed=80 watercolor.wetness=0.4 watercolor.tremor=0 watercolor.wash_size=60");
            return countPixels(shot.render(), [](QRgb pixel) { return qRed(pixel) - qGreen(pixel) > 12; },
                               {137, 10, 20, 250});
        };
        const int fromInFront = stained(2);
        QCOMPARE_GT(fromInFront, 200);
        QCOMPARE_LT(stained(-2), fromInFront / 2);
    }

    void steadyPaperMovesWithTheScene() {
        for (const bool isSteady : {false, true}) {
            Shot shot = paintedShot({card("wall", {}, {3, 3}, glm::vec3(0.3f))}, "watercolor");
            shot.set(QString("watercolor.paper_size=16 watercolor.granulation=1 watercolor.paper_space=") +
                     (isSteady ? "steady" : "screen"));
            const QImage first = shot.render().copy(70, 60, 100, 100);
            shot.camera.pan({26 / 270.0, 0});
            const int changed = countDifferences(first, shot.render().copy(96, 60, 100, 100), 2);
            QVERIFY2(isSteady ? changed < 50 : changed > 5000, qPrintable(QString::number(changed)));
        }
    }

    void strokesFollowEdges() {
        for (const bool areUpright : {false, true}) {
            Piece striped = card("striped", {}, {1.4, 1.4}, glm::vec3(1));
            striped.material.baseMap = paintedTexture([=](glm::vec2 uv) {
                return QColor(150 + int(40 * std::sin(40 * (areUpright ? uv.x : uv.y))), 120, 90);
            });
            const QImage picture =
                paintedShot({striped}, "oil").set("oil.stroke_size=60 oil.canvas=0 oil.variation=2").render();
            const QPoint along = areUpright ? QPoint(0, 2) : QPoint(2, 0);
            QCOMPARE_GT(roughness(picture, along.transposed()), 2 * roughness(picture, along));
        }
    }

    void textureLinesTraceTheDarkSideOfAStepInLightAndShade() {
        Piece sign = card("sign", {}, {1, 1}, glm::vec3(1));
        sign.material.baseMap =
            paintedTexture([](glm::vec2 uv) { return uv.x < 0.5f ? QColor(Qt::white) : QColor(120, 120, 120); });
        Shot shot = Shot(sign).withoutLines().chain("texture_lines").set("texture_lines.width=8");
        shot.options.size = {540, 540};
        for (const char* light : {"key.azimuth=0", "key.azimuth=180"}) {
            const QRect line = extentOf(shot.set(light).render().copy(0, 270, 540, 1), isBlack);
            COMPARE_NEAR(line.left(), 271, 1);
            COMPARE_NEAR(line.width(), 4, 1);
        }
        QCOMPARE(countPixels(shot.set("texture_lines.threshold=1").render(), isBlack), 0);
        QCOMPARE(countPixels(shot.set("texture_lines.threshold=0.1 texture_lines.mask=only_these").render(), isBlack),
                 0);
    }
};

CELSMITH_TEST(PaintingTest)
#include "painting_test.moc"
