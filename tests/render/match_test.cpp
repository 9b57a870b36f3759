#include "core/look/edit/overrides.h"
#include "core/look/groups/grouping.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "core/match/concept_match.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QBuffer>
#include <QElapsedTimer>
#include <QRandomGenerator>

using namespace celsmith;

namespace {

glm::dvec3 labOf(Color color) {
    const glm::dmat3 toXyz(0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505);
    glm::dvec3 f = toXyz * glm::dvec3(color.linear()) / (toXyz * glm::dvec3(1));
    for (int i = 0; i < 3; ++i) {
        f[i] = f[i] > 0.008856 ? std::cbrt(f[i]) : 7.787 * f[i] + 16.0 / 116;
    }
    return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

double deltaE2000(glm::dvec3 first, glm::dvec3 second) {
    const auto vividness = [](double chroma) {
        return std::sqrt(std::pow(chroma, 7) / (std::pow(chroma, 7) + std::pow(25, 7)));
    };
    const double stretch = 1.5 - vividness((std::hypot(first.y, first.z) + std::hypot(second.y, second.z)) / 2) / 2;
    const auto polar = [&](glm::dvec3 lab) {
        return std::pair(std::hypot(lab.y * stretch, lab.z), glm::degrees(std::atan2(lab.z, lab.y * stretch)));
    };
    const auto [chroma1, hue1] = polar(first);
    const auto [chroma2, hue2] = polar(second);
    const double turn = std::remainder(hue2 - hue1, 360);
    const double hue = std::fmod(hue1 + turn / 2 + 720, 360);
    const double chroma = (chroma1 + chroma2) / 2;
    const double offMiddle = std::pow((first.x + second.x) / 2 - 50, 2);
    const auto wave = [&](int times, double phase) { return std::cos(glm::radians(times * hue + phase)); };
    const double byHue = 1 - 0.17 * wave(1, -30) + 0.24 * wave(2, 0) + 0.32 * wave(3, 6) - 0.2 * wave(4, -63);
    const glm::dvec3 apart((second.x - first.x) / (1 + 0.015 * offMiddle / std::sqrt(20 + offMiddle)),
                           (chroma2 - chroma1) / (1 + 0.045 * chroma),
                           2 * std::sqrt(chroma1 * chroma2) * std::sin(glm::radians(turn / 2)) /
                               (1 + 0.015 * chroma * byHue));
    const double twist = -2 * vividness(chroma) * std::sin(glm::radians(60 * std::exp(-std::pow((hue - 275) / 25, 2))));
    return std::sqrt(glm::dot(apart, apart) + twist * apart.y * apart.z);
}

QImage asJpeg(const QImage& picture) {
    QBuffer file;
    picture.save(&file, "JPEG", 85);
    return QImage::fromData(file.data());
}

/// The sample, with a material of its own on each of four roles.
Shot figure() {
    Shot shot = framedShot({}, "basic", {900, 1000})
                    .set("key.azimuth=55 key.elevation=25 hull.color=#301828 hull.width=4 background.color=#d8d8d8");
    shot.options.samples = 4;
    for (const QString role : {"face", "hair", "metal"}) {
        shot.look.find(addMaterialLike(shot.look, role, "toon"))->set("role", role);
    }
    return shot;
}

/// In random flat colours, and the two tones that each material then shows.
std::pair<Shot, QMap<QString, std::pair<Color, Color>>> recoloured(QRandomGenerator& random) {
    Shot shot = figure();
    QMap<QString, std::pair<Color, Color>> tones;
    for (Node& node : shot.look.nodes) {
        if (node.is("toon_bands")) {
            const Color lit = Color::fromRgb(
                QColor::fromHsv(random.bounded(360), random.bounded(30, 190), random.bounded(150, 256)).rgb());
            const Color shade = Color::fromRgb(
                QColor::fromHsv(random.bounded(200, 360), random.bounded(20, 80), random.bounded(150, 215)).rgb());
            node.values.insert({{"color", lit}, {"shade", shade}});
            std::erase_if(shot.look.wires, [&](const Wire& wire) { return wire.to == Socket{node.id, "color"}; });
            tones[node.material] = {lit, Color::fromLinear(lit.linear() * shade.linear())};
        }
    }
    return {shot, tones};
}

} // namespace

class MatchTest : public QObject {
    Q_OBJECT

private slots:
    void theDifferenceIsThatOfThePublishedPairs() {
        COMPARE_NEAR(deltaE2000({50, 2.6772, -79.7751}, {50, 0, -82.7485}), 2.0425, 1e-3);
        COMPARE_NEAR(deltaE2000({50, 2.5, 0}, {73, 25, -18}), 27.1492, 1e-3);
    }

    void aSpotShowsThePickedTonesAndKeepsItsTexture() {
        ModelMaterial striped = white;
        striped.baseMap =
            paintedTexture([](glm::vec2 uv) { return uv.y < 0.5f ? QColor(120, 160, 90) : QColor(60, 80, 45); });
        Shot shot = Shot(Piece{cardMesh(), placed({}), striped})
                        .set("key.color=#ffe0c0 key.intensity=0.8 key.azimuth=20 key.elevation=0");
        shot.addLight("ambient", "air").set("air.intensity=0.02").render();
        const glm::vec3 place(0, 0.5, 0);
        const auto spot = pickSurface(testRenderer().compiled(), shot.camera, {place + glm::vec3(0, 0, 5), {0, 0, -1}});
        QCOMPARE_LE(must(solveTones(shot.look, shot.scene, shot.camera,
                                    {{spot.value_or(Hit()), Color{224, 128, 48}, Color{80, 48, 112}}})),
                    1);
        QCOMPARE_LE(difference(QColor(shot.colorAt(place)).rgb(), 0xffe08030), 1);
        QCOMPARE_GT(difference(QColor(shot.colorAt(-place)).rgb(), 0xffe08030), 60);
        QCOMPARE_LE(difference(QColor(shot.set("key.azimuth=150").colorAt(place)).rgb(), 0xff503070), 1);
    }

    void bandsThatBecomeLayersKeepTheirVariantsAndFollowers() {
        Shot shot = Shot(Piece{cardMesh()}).set("key.azimuth=0 key.elevation=0");
        const QString follower = overrideForPart(shot.look, {"bands", "softness"}, {"other"});
        must(addVariant(shot.look, "night"));
        shot.look = withBaseShown(shot.set("bands.threshold=0.25").look);
        shot.render();
        const auto spot = pickSurface(testRenderer().compiled(), shot.camera, {{0, 0, 5}, {0, 0, -1}});
        const std::vector<WantedTones> wanted{{spot.value_or(Hit()), Color{224, 128, 48}, Color{80, 48, 112}}};

        Look grouped = shot.look;
        must(groupNodes(grouped, {"bands"}));
        QCOMPARE(errorOf(solveTones(grouped, shot.scene, shot.camera, wanted)),
                 "toon has its shade in a group; ungroup it first");

        must(solveTones(shot.look, shot.scene, shot.camera, wanted));
        const Look night = withVariantShown(shot.look, "night");
        QVERIFY(night.find("bands")->is("shade_layers"));
        QCOMPARE(night.find("bands")->number("threshold"), 0.25);
        QCOMPARE(night.find(follower)->number("threshold"), 0.25);
        QVERIFY(night.find(follower)->value("shade") == night.find("bands")->value("shade"));
    }

    void tonesAreRecoveredFromJpegs_data() {
        QTest::addColumn<bool>("isFramedOtherwise");
        QTest::newRow("in the same frame") << false;
        QTest::newRow("smaller, and to one side") << true;
    }
    void tonesAreRecoveredFromJpegs() {
        QFETCH(bool, isFramedOtherwise);
        QRandomGenerator random(isFramedOtherwise ? 21 : 20);
        int tried = 0;
        int recovered = 0;
        qint64 longest = 0;
        for (int round = 0; round < 10; ++round) {
            const auto [art, known] = recoloured(random);
            Shot drawn = art;
            if (isFramedOtherwise) {
                drawn.camera.zoom(1.2);
                drawn.camera.pan({0.1, 0.03});
            }
            const QImage jpeg = asJpeg(drawn.render());
            keepPicture(jpeg, QString::number(round));
            const Shot ours = figure();
            QElapsedTimer timer;
            timer.start();
            ImageCache images;
            const PictureTones picture(jpeg);
            const auto seen = materialsInView(must(compileLook(ours.look, ours.scene, images)), ours.camera, 1.5);
            const auto pairs = proposePairs(picture, seen);
            longest = std::max(longest, timer.elapsed());
            QCOMPARE(seen.size(), known.size());
            for (const auto& [material, pair] : std::views::zip(seen, pairs)) {
                const auto [lit, shade] = picture.pairs.at(pair.value_or(0));
                ++tried;
                recovered += int(deltaE2000(labOf(picture.tones[lit]), labOf(known[material.material].first)) < 3 &&
                                 deltaE2000(labOf(picture.tones[shade]), labOf(known[material.material].second)) < 3);
            }
            QCOMPARE_LT(picture.lineColor.value_or(Color{255, 255, 255}).distanceTo({48, 24, 40}), 24);
        }
        qInfo("%d of %d materials; %lld ms at most", recovered, tried, longest);
        QCOMPARE_GE(recovered, tried * 0.9);
    }
};

CELSMITH_TEST(MatchTest)
#include "match_test.moc"
