#include "core/export/godot/runner.h"
#include "tests/support/browser.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

using namespace celsmith;

namespace {

constexpr QRect left(0, 0, 240, 270);
constexpr QRect right(240, 0, 240, 270);

#define ONLY_IN_GODOT()                                                                                                \
    QFETCH_GLOBAL(const QString, renderer);                                                                            \
    if (renderer == "three") {                                                                                         \
        QSKIP("This is about a setting of Godot's.");                                                                  \
    }

void exportLooks(const QString& target, const QString& folder) {
    const auto add = [&](const QString& name, const Shot& shot) {
        must(writeExport(exportOf(shot, target), folder + '/' + name));
    };
    add("ink", framedShot({}, "ink", {64, 64}).set("lines.width=12 lines.color=#ff00ff"));
    add("bands", framedShot({}, "post-bands", {64, 64}));
    add("dim", framedShot({}, "basic", {64, 64}).chain("grade").set("grade.exposure=-1"));
    Shot waving = framedShot({}, "anime", {64, 64});
    waving.look.clip = "celsmith_idle";
    add("anime", waving.assemble());
    add("other anime", waving);
    writeScratch("card.mtl", "newmtl white\nKd 1 1 1\n");
    const QString card =
        writeScratch("card.obj", "mtllib card.mtl\nusemtl white\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    add("cel", framedShot(card, "basic", {64, 64}).addLight("ambient", "air"));
}

void playInGodot(const QString& renderer, const QString& pictures) {
    const QString project = scratch("godot");
    if (!QFile::exists(project)) {
        writeScratch("godot/project.godot", "config_version=5\n[threading]\nworker_pool/max_threads=8\n");
        writeScratch("godot/game.gd", bytesOf(CELSMITH_SOURCE "/tests/engines/godot/small_game.gd"));
        exportLooks("godot", project);
        must(runGodot({"--headless", "--path", project, "--import"}));
    }
    const QString log = must(runGodot({"--path", project, "--rendering-method", renderer, "--audio-driver", "Dummy",
                                       "-s", "game.gd", "--", pictures, "props", "part_of_the_frame", "viewports",
                                       "instances", "lighting", "graded", "lamp_on_own_ambient", "shadow_edge"}));
    if (log.contains(QRegularExpression("WARNING(?!.*V-Sync)"))) {
        qFatal("%s", qPrintable(log.simplified()));
    }
}

void playInThree(const QString& pictures) {
    const std::vector<QString> names{"props",
                                     "props ink",
                                     "props ink masked",
                                     "props bands",
                                     "props bands masked",
                                     "props again",
                                     "in the sun",
                                     "under a roof",
                                     "behind a pane",
                                     "behind particles",
                                     "in fog",
                                     "plain",
                                     "scaled",
                                     "multisampled",
                                     "resized",
                                     "in a split screen",
                                     "from another camera",
                                     "freed",
                                     "first",
                                     "both",
                                     "second",
                                     "sunlit",
                                     "ambient",
                                     "dark",
                                     "by a lamp"};
    exportLooks("three", scratch("app"));
    const Json job{{"root", QUrl::fromLocalFile(scratch("app")).toString()}, {"pictures", names}};
    for (const auto& [name, image] : std::views::zip(names, renderInBrowser("small_game.js", job))) {
        image.save(pictures + '/' + name + ".png");
    }
}

/// The game is played once in each renderer. Anything that it logs as an error fails the test.
QImage picture(const QString& name) {
    QFETCH_GLOBAL(const QString, renderer);
    const QString folder = scratch(renderer);
    if (QDir().mkdir(folder)) {
        renderer == "three" ? playInThree(folder) : playInGodot(renderer, folder);
    }
    QImage image = QImage(folder + '/' + name + ".png").convertToFormat(QImage::Format_ARGB32);
    if (image.isNull()) {
        qFatal("The game left no picture called %s", qPrintable(name));
    }
    keepPicture(image, renderer + ' ' + name);
    return image;
}

bool isInk(QRgb pixel) {
    return qRed(pixel) > 200 && qGreen(pixel) < 130 && qBlue(pixel) > 200;
}

QImage inkOf(const QImage& image) {
    return paintImage(image.size(), [&](QPoint pixel) { return glm::vec3(isInk(image.pixel(pixel)) ? 0 : 1); });
}

/// In linear light, where `figure` does not show the background.
glm::vec3 meanOver(const QImage& image, const QImage& figure) {
    glm::vec4 sum(0);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            sum += figure.pixel(x, y) == figure.pixel(0, 0) ? glm::vec4(0) : glm::vec4(linearOf(image.pixel(x, y)), 1);
        }
    }
    return sum / sum.w;
}

} // namespace

class GameTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("renderer");
        for (const QString& renderer : godotRenderers() + QStringList("three")) {
            QTest::newRow(qPrintable(renderer)) << renderer;
        }
    }
    void initTestCase() {
        NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT.");
        NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs.");
    }

    void gamesOwnPropsTakeLinesByLayer() {
        QCOMPARE(countPixels(picture("props"), isInk), 0);
        QCOMPARE_GT(countPixels(picture("props ink"), isInk, left), 1000);
        QCOMPARE_GT(countPixels(picture("props ink"), isInk, right), 1000);
        QCOMPARE(countDifferences(picture("props ink masked").copy(left), picture("props").copy(left), 1), 0);
        QCOMPARE_GT(countPixels(picture("props ink masked"), isInk, right), 1000);
        QCOMPARE(countDifferences(picture("props again"), picture("props")), 0);
    }

    void gamesOwnPropsTakeBandsByLayer() {
        constexpr int row = 135;
        QCOMPARE_GT(changesInRow(picture("props").copy(left), row), 40);
        QCOMPARE_LT(changesInRow(picture("props bands").copy(left), row), 14);
        QCOMPARE(countDifferences(picture("props bands masked").copy(left), picture("props").copy(left), 1), 0);
        QCOMPARE_LT(countDifferences(picture("props bands masked").copy(right), picture("props bands").copy(right), 2),
                    100);
    }

    void characterIsPartOfTheFrame() {
        const QImage sunlit = picture("in the sun");
        const glm::vec3 clear = meanOver(sunlit, sunlit);
        QCOMPARE_LT(meanOver(picture("under a roof"), sunlit).r, 0.5 * clear.r);
        QCOMPARE_GT(meanOver(picture("behind a pane"), sunlit).b, clear.b + 0.15);
        QCOMPARE_GT(linearOf(picture("behind particles").pixel(240, 135)).r, 0.95);
        QCOMPARE_LT(linearOf(picture("behind particles").pixel(240, 135)).g, 0.02);
        // Half of the light is lost in five metres.
        const glm::vec3 fogged = meanOver(picture("in fog"), sunlit);
        COMPARE_NEAR(fogged.g, clear.g / 2, 0.025);
        // Compatibility adds its sun after the fog, as sRGB, on any material.
        QFETCH_GLOBAL(const QString, renderer);
        COMPARE_NEAR(fogged.r, clear.r / 2 + 0.5, renderer == godotRenderers().last() ? 0.2 : 0.06);
    }

    void chainFollowsAnyViewport() {
        const QImage plain = picture("plain");
        const int lines = countPixels(plain, isInk);
        QCOMPARE_GT(lines, 2000);
        for (const char* name : {"from another camera", "in a split screen"}) {
            QCOMPARE_LT(countDifferences(picture(name), plain, 4), lines / 20);
        }
        for (const char* name : {"scaled", "multisampled", "resized"}) {
            const QImage theirs = picture(name).scaled(plain.size());
            QVERIFY2(shareWithinAPixel(inkOf(theirs), inkOf(plain)) > 0.85 &&
                         shareWithinAPixel(inkOf(plain), inkOf(theirs)) > 0.85,
                     name);
        }
        QCOMPARE(colorsIn(picture("freed")).size(), 1);
    }

    void chainFollowsAStretchedWindowAndCanBeRebuilt() {
        ONLY_IN_GODOT();
        QCOMPARE(countDifferences(picture("stretched"), picture("plain")), 0);
        QCOMPARE(countDifferences(picture("rebuilt"), picture("plain")), 0);
    }

    void chainComesBeforeTheGamesGrading() {
        ONLY_IN_GODOT();
        const QRect ball(200, 95, 80, 80);
        for (const QString grade : {"filmic", "glowing"}) {
            QCOMPARE(countDifferences(picture(grade + ", dimmed by the chain").copy(ball),
                                      picture(grade + ", under half the light").copy(ball), 3),
                     0);
        }
    }

    void eachInstanceHasItsOwnHead() {
        QCOMPARE(countDifferences(picture("both").copy(left), picture("first").copy(left)), 0);
        QCOMPARE(countDifferences(picture("both").copy(right), picture("second").copy(right)), 0);
        QCOMPARE_GT(countDifferences(picture("first").copy(right), picture("second").copy(right)), 3000);
    }

    void materialsTakeTheGamesLight() {
        const QPoint ours(130, 135);
        const QPoint theirs(350, 135);
        QCOMPARE_GE(qGreen(picture("sunlit").pixel(ours)), 250);
        QCOMPARE_LE(difference(picture("ambient").pixel(ours), picture("ambient").pixel(theirs)), 3);
        QCOMPARE_LE(difference(picture("dark").pixel(ours), 0xff000000), 1);
        QCOMPARE_GT(qRed(picture("by a lamp").pixel(ours)), 200);
        QCOMPARE_LE(qGreen(picture("by a lamp").pixel(ours)), 1);
    }

    void lampNeedsNoAmbientFromTheGame() {
        ONLY_IN_GODOT();
        const QRgb lit = picture("by a dim lamp").pixel(240, 135);
        QCOMPARE_GT(difference(lit, picture("by its own ambient").pixel(240, 135)), 20);
        QCOMPARE_LE(difference(lit, picture("by a dim lamp, with no ambient").pixel(240, 135)), 1);
    }

    void shadowEdgeIsCrispUnderADefaultSun() {
        ONLY_IN_GODOT();
        for (const char* name : {"shadow edge 1", "shadow edge 3"}) {
            const QImage image = picture(name);
            // A crisp edge crosses each row once, and a stray pixel twice more.
            int strays = 0;
            for (int row = 0; row < image.height(); ++row) {
                QCOMPARE_GE(changesInRow(image, row), 1);
                strays += changesInRow(image, row) / 2;
            }
            qInfo("%s: %d stray pixels in %d rows", name, strays, image.height());
            QCOMPARE_LE(strays, image.height() / 20);
        }
    }
};

CELSMITH_TEST(GameTest)
#include "game_test.moc"
