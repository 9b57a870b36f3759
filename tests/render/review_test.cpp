#include "core/look/presets/library.h"
#include "render/output/contact_sheet.h"
#include "render/output/video.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QColorSpace>
#include <QProcess>

using namespace celsmith;

namespace {

RenderJob jobOf(const Shot& shot) {
    return {shot.look, shot.scene, shot.camera, shot.options};
}

QImage pictureOf(const Shot& shot) {
    must(testRenderer().prepare(shot.look, shot.scene, shot.options));
    return must(testRenderer().picture(shot.camera)).convertToFormat(QImage::Format_ARGB32);
}

QImage written(const QString& name) {
    QImage image(scratch(name));
    image.setColorSpace({});
    return image.convertToFormat(QImage::Format_ARGB32);
}

Shot turningCard() {
    Shot shot(riggedSceneOf({{cardMesh()}}));
    shot.look.clip = "turn";
    shot.options.size = {91, 91};
    return shot;
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void tilesLeaveNoSeams_data() {
        QTest::addColumn<QString>("look");
        for (const char* look : {"cel", "pop-comic", "pencil", "neon-night", "laplacian", "watercolor", "oil"}) {
            QTest::newRow(look) << look;
        }
    }
    void tilesLeaveNoSeams() {
        QFETCH(QString, look);
        Shot shot = framedShot({}, look, {700, 900});
        shot.look = must(findLook(look));
        shot.chain("occlusion");
        const QImage whole = pictureOf(shot);
        shot.options.largestTile = 600;
        const QImage tiled = pictureOf(shot);
        keepPicture(whole, "whole");
        keepPicture(tiled, "tiled");
        // A tile's projection rounds differently, which can move an edge across the centre of a pixel.
        QCOMPARE_LT(countDifferences(whole, tiled, 4), 700 * 900 / 500);
        for (const int seam : {288, 576}) {
            for (const QRect strip : {QRect(seam - 2, 0, 4, 900), QRect(0, seam - 2, 700, 4)}) {
                QCOMPARE_LT(countDifferences(whole.copy(strip), tiled.copy(strip), 4), 30);
            }
        }
    }

    void splitModes() {
        Shot shot = Shot(Piece{cardMesh()}).set("model.tint=#ff0000");
        shot.options.view = "split";
        shot.options.before = Shot(shot).set("model.tint=#4000ff").look;
        shot.options.split = {Split::Down, 0.4};
        QCOMPARE(shot.render().pixel(135, 107), 0xff4000ff);
        QCOMPARE(shot.render().pixel(135, 108), 0xffff0000);
        shot.options.split = {Split::Difference};
        QCOMPARE(shot.middle(), "#bf00ff");
        QCOMPARE(shot.render().pixel(2, 2), 0xff000000);
        shot.options.split = {Split::Beside};
        shot.options.size = {540, 270};
        QCOMPARE(extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xff4000ff; }), QRect(35, 35, 200, 200));
        QCOMPARE(extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffff0000; }), QRect(305, 35, 200, 200));
    }

    void passesAreWrittenWithTransparency() {
        must(renderReview(testRenderer(), jobOf(Shot(Piece{cardMesh()})), {Review::Passes}, scratch("shot.png"), {}));
        QCOMPARE(written("shot.png").pixel(135, 135), 0xffffffff);
        QCOMPARE_LE(difference(written("shot.normal.png").pixel(135, 135), 0xff8080ff), 1);
        QCOMPARE(qAlpha(written("shot.light.png").pixel(2, 2)), 0);
    }

    void aRangeOfFramesIsThoseOfTheWhole() {
        const RenderJob job = jobOf(turningCard());
        must(renderReview(testRenderer(), job, {.kind = Review::Clip, .framesASecond = 4}, scratch("all/a.png"), {}));
        must(renderReview(testRenderer(), job,
                          {.kind = Review::Clip, .framesASecond = 4, .firstFrame = 3, .lastFrame = 9},
                          scratch("some/a.png"), {}));
        QCOMPARE(QDir(scratch("some")).entryList(QDir::Files), QStringList({"a.0003.png", "a.0004.png"}));
        QCOMPARE(written("some/a.0003.png"), written("all/a.0003.png"));
        Shot halfWay = turningCard();
        halfWay.look.time = 0.5;
        QCOMPARE(written("all/a.0003.png"), halfWay.render());
    }

    void turntableKeepsTheLightWithTheCamera() {
        const Shot shot = Shot(Piece{sphereMesh()}).set("key.shadows=false");
        must(renderReview(testRenderer(), jobOf(shot), {.kind = Review::Turntable, .turntableFrames = 4},
                          scratch("turn.png"), {}));
        QCOMPARE_LT(countDifferences(written("turn.0002.png"), shot.render(), 1), 100);
        must(renderReview(testRenderer(), jobOf(Shot(Piece{cardMesh()})),
                          {.kind = Review::Turntable, .turntableFrames = 4}, scratch("turn.png"), {}));
        QCOMPARE(written("turn.0002.png").pixel(160, 135), backdrop);
    }

    void splitTurntableLightsBothSidesAlike() {
        Shot shot = Shot(Piece{sphereMesh()}).set("key.shadows=false");
        shot.options.view = "split";
        shot.options.before = shot.look;
        shot.options.split = {Split::Difference};
        must(renderReview(testRenderer(), jobOf(shot), {.kind = Review::Turntable, .turntableFrames = 2},
                          scratch("alike.png"), {}));
        QVERIFY(extentOf(written("alike.0002.png"), [](QRgb pixel) { return pixel != 0xff000000; }).isEmpty());
    }

    void cancellingLeavesNoPartOfAFile() {
        const auto done = renderReview(testRenderer(), jobOf(turningCard()), {.kind = Review::Clip, .framesASecond = 4},
                                       scratch("cut/a.png"), [](double share) { return share < 0.4; });
        QVERIFY(!done && done.error().kind == Error::Kind::Cancelled);
        QCOMPARE(QDir(scratch("cut")).entryList(QDir::Files), QStringList({"a.0001.png", "a.0002.png"}));
    }

    void videoHasEveryFrame() {
        NEEDS(!ffmpegProgram().isEmpty(), "ffmpeg.");
        for (const QString& suffix : videoSuffixes()) {
            must(renderReview(testRenderer(), jobOf(turningCard()), {.kind = Review::Clip, .framesASecond = 5},
                              scratch("-it's." + suffix), {}));
            QCOMPARE(QProcess::execute(ffmpegProgram(), {"-loglevel", "error", "-i", scratch("-it's." + suffix),
                                                         scratch(suffix + "%d.png")}),
                     0);
            QCOMPARE(QDir(scratch({})).entryList({suffix + "*.png"}).size(), 5);
            QCOMPARE_LE(difference(written(suffix + "1.png").pixel(2, 2), backdrop), 4);
        }
    }

    void videoKeepsItsEdgesColourTagsAndAlpha() {
        NEEDS(!ffmpegProgram().isEmpty(), "ffmpeg.");
        const auto firstFrameOf = [](const Shot& shot, const QString& name, const QStringList& decoder = {}) {
            must(renderReview(testRenderer(), jobOf(shot), {.kind = Review::Clip, .framesASecond = 2}, scratch(name),
                              {}));
            QProcess ffmpeg;
            ffmpeg.start(ffmpegProgram(),
                         decoder + QStringList{"-i", scratch(name), "-frames:v", "1", scratch(name + ".png")});
            ffmpeg.waitForFinished();
            return std::pair(written(name + ".png"), QString(ffmpeg.readAllStandardError()).section("Output", 0, 0));
        };
        for (const char* name : {"odd.mp4", "odd.webm"}) {
            const auto [frame, description] = firstFrameOf(turningCard(), name);
            QCOMPARE_LE(difference(frame.pixel(frame.width() - 1, frame.height() - 1), backdrop), 4);
            VERIFY_CONTAINS(description, "bt709/bt709/iec61966-2-1");
        }
        Shot clear = turningCard();
        clear.options.makeTransparent(false);
        // ffmpeg's own decoder leaves the alpha out.
        const QImage frame = firstFrameOf(clear, "clear.webm", {"-c:v", "libvpx-vp9"}).first;
        QVERIFY(qAlpha(frame.pixel(2, 2)) < 3 && qAlpha(frame.pixel(45, 45)) > 252);
        QCOMPARE_LE(difference(firstFrameOf(clear, "clear.mp4").first.pixel(2, 2), backdrop), 4);
        VERIFY_CONTAINS(alphaLossOf("clear.mp4"), "cannot hold transparency");
    }

    void shorterSequenceRemovesOnlyOurOwnFrames() {
        const auto turn = [](int frames) {
            must(renderReview(testRenderer(), jobOf(turningCard()),
                              {.kind = Review::Turntable, .turntableFrames = frames}, scratch("short/a.png"), {}));
        };
        turn(5);
        QImage retouched(scratch("short/a.0004.png"));
        retouched.setPixelColor(0, 0, Qt::red);
        QVERIFY(retouched.save(scratch("short/a.0004.png")) && retouched.save(scratch("short/a.0009.png")));
        turn(2);
        QCOMPARE(QDir(scratch("short")).entryList(QDir::Files),
                 QStringList({"a.0001.png", "a.0002.png", "a.0004.png", "a.0009.png"}));
        QCOMPARE(QImage(scratch("short/a.0001.png")).colorSpace(), QColorSpace(QColorSpace::SRgb));
    }

    void transparentStillHasNoFloorButMayKeepItsShadow() {
        Shot shot = Shot(Piece{sphereMesh()}).withoutLines().set("key.azimuth=90 key.elevation=45");
        shot.add("ground").wire("ground.ground", "output.ground");
        shot.camera = {.eye = {0, 6, 8}};
        // The ball stands on y = -1, so its centre's shadow falls a metre to the side.
        const auto alphasOf = [&] {
            const QImage image = shot.render();
            return std::pair(qAlpha(image.pixel(shot.pixelOf({-1.5, -1, 0}))),
                             qAlpha(image.pixel(shot.pixelOf({1.2, -1, 0.5}))));
        };
        shot.options.makeTransparent(false);
        QCOMPARE(alphasOf(), std::pair(0, 0));
        shot.options.makeTransparent(true);
        const auto [shaded, lit] = alphasOf();
        QVERIFY2(shaded > 30 && shaded < 230 && lit == 0, qPrintable(QString("%1 %2").arg(shaded).arg(lit)));
    }

    void contactSheetShowsEachPreset() {
        RenderJob job = jobOf(Shot(Piece{cardMesh()}));
        job.still.size = {600, 300};
        const QImage sheet = must(contactSheet(
            testRenderer(), job,
            {.sheet = {{"a", {}, must(findPreset("single-sun"))}, {"b", {}, must(findPreset("sunset"))}}}, {}));
        QCOMPARE(sheet.pixel(150, 140), 0xffffffff);
        QCOMPARE_GT(qRed(sheet.pixel(450, 140)), qBlue(sheet.pixel(450, 140)) + 30);
    }

    void libraryIsStocked() {
        QCOMPARE_GE(builtInSheet(LookKind::Look).size(), 12);
        QCOMPARE_GE(builtInSheet(LookKind::Rig).size(), 8);
        QCOMPARE_GE(builtInSheet(LookKind::Outline).size(), 7);
    }
};

CELSMITH_TEST(ReviewTest)
#include "review_test.moc"
