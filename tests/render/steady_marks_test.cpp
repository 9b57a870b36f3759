#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr int side = 360;

/// A wall that fills the view, in black and white or in the greys of the noise.
Shot markedWall(const QString& settings, const QString& space) {
    const QString type = QString(QTest::currentDataTag()).section(' ', 0, 0);
    Shot shot = Shot(Piece{cardMesh(), placed({}, glm::vec3(20))}).withoutLines().add(type, "marks");
    shot.wire(type == "noise" ? "marks.value" : "marks.color", "surface.color").set(settings + " marks.space=" + space);
    shot.options.size = {side, side};
    return shot;
}

Camera from(double distance) {
    return {{0.3, 0.2, distance}, {0.3, 0.2, 0}};
}

float levelAt(const QImage& image, QPoint pixel) {
    return linearOf(image.pixel(pixel)).g;
}

struct Marks {
    double cover;
    double size; ///< The mean length of a run of dark or of light pixels, across and down.
};

Marks measure(const QImage& image) {
    const auto isDark = [&](int x, int y) { return levelAt(image, {x, y}) < 0.5f; };
    int dark = 0;
    int changes = 0;
    for (int y = 1; y < side; ++y) {
        for (int x = 1; x < side; ++x) {
            const bool here = isDark(x, y);
            dark += int(here);
            changes += int(here != isDark(x - 1, y)) + int(here != isDark(x, y - 1));
        }
    }
    const double pixels = (side - 1) * (side - 1);
    return {dark / pixels, 2 * pixels / changes};
}

/// The mean change in what points of the wall show, as the camera moves in by 2% and aside by 1% of its distance.
double reprojectedError(const Shot& shot, double distance) {
    Shot before = shot;
    before.camera = from(distance);
    Shot after = shot;
    after.camera = from(0.98 * distance);
    after.camera.eye.x = after.camera.target.x = 0.3 + 0.01 * distance;
    const QImage first = before.render();
    const QImage second = after.render();
    QRandomGenerator random(1);
    constexpr int points = 3000;
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        const auto aside = [&] { return (random.generateDouble() - 0.5) * 0.4 * distance; };
        const glm::vec3 point{0.3 + aside(), 0.2 + aside(), 0};
        sum += std::abs(levelAt(first, before.pixelOf(point)) - levelAt(second, after.pixelOf(point)));
    }
    return sum / points;
}

void addPatternRows() {
    QTest::addColumn<QString>("settings");
    QTest::newRow("halftone") << "marks.spacing=50";
    QTest::newRow("screentone lines") << "marks.spacing=50 marks.pattern=lines marks.tone=0";
    QTest::newRow("screentone grain") << "marks.spacing=90 marks.pattern=grain marks.tone=0";
    QTest::newRow("hatching") << "marks.spacing=50 marks.tone=0.1";
    QTest::newRow("noise") << "marks.size=24";
}

} // namespace

class SteadyMarksTest : public QObject {
    Q_OBJECT

private slots:
    void keepTheirSizeAndToneOverASixteenfoldZoom_data() { addPatternRows(); }
    void keepTheirSizeAndToneOverASixteenfoldZoom() {
        QFETCH(QString, settings);
        const Marks onScreen = measure(markedWall(settings, "screen").render());
        const auto sizeOf = [&](const QString& space, double distance) {
            Shot shot = markedWall(settings, space);
            shot.camera = from(distance);
            return measure(shot.render());
        };
        // A number of steps that falls on another part of each octave.
        constexpr int steps = 17;
        QList<double> sizes;
        for (int step = 0; step <= steps; ++step) {
            const Marks marks = sizeOf("steady", std::pow(16.0, double(step) / steps));
            sizes << marks.size / onScreen.size;
            COMPARE_NEAR(marks.cover, onScreen.cover, 0.05);
            COMPARE_NEAR(sizes.last(), 1, 0.25);
        }
        const auto [least, most] = std::ranges::minmax(sizes);
        qInfo("from %.2f to %.2f of the size on the screen", least, most);
        QCOMPARE_LE(most / least, 1.25);
        // The same measure does see marks that grow.
        QCOMPARE_GT(sizeOf("object", 16).size, 2 * sizeOf("object", 64).size);
    }

    void slideAThirdAsMuchAsAScreenPattern_data() { addPatternRows(); }
    void slideAThirdAsMuchAsAScreenPattern() {
        QFETCH(QString, settings);
        const auto errorIn = [&](const QString& space) {
            double sum = 0;
            for (const double distance : {2.0, 2.3, 2.6, 3.0, 3.5}) {
                sum += reprojectedError(markedWall(settings, space), distance);
            }
            return sum;
        };
        const double share = errorIn("steady") / errorIn("screen");
        qInfo("%.2f of the error on the screen", share);
        QCOMPARE_LE(share, 1 / 3.0);
    }

    void doNotJumpBetweenOctaves_data() { addPatternRows(); }
    void doNotJumpBetweenOctaves() {
        QFETCH(QString, settings);
        Shot shot = markedWall(settings, "steady");
        const Node& marks = *shot.look.find("marks");
        // At this height one mark spans an eighth of a metre.
        const double height = 1080 / 8.0 / marks.number(marks.is("noise") ? "size" : "spacing");
        const auto seenAt = [&](double scale) {
            shot.camera.orthoHeight = height * scale;
            return shot.render();
        };
        QCOMPARE_LT(countDifferences(seenAt(0.9999), seenAt(1.0001), 16), side * side / 50);
    }
};

CELSMITH_TEST(SteadyMarksTest)
#include "steady_marks_test.moc"
