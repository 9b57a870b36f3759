#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "render/output/cryptomatte.h"
#include "render/output/layers.h"
#include "render/output/review.h"
#include "tests/support/blender_script.h"
#include "tests/support/shot.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/dialogs/review_dialog.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStringAttribute.h>
#include <set>

using namespace celsmith;

namespace {

/// An EXR file, as OpenEXR reads it.
struct Exr : FloatImage {
    explicit Exr(const QString& path) {
        Imf::InputFile file(qPrintable(path));
        const Imf::Header& header = file.header();
        size = {header.dataWindow().max.x + 1, header.dataWindow().max.y + 1};
        Imf::FrameBuffer buffer;
        for (auto it = header.channels().begin(); it != header.channels().end(); ++it) {
            std::vector<float>& values = channels[it.name()];
            values.resize(size_t(size.width()) * size_t(size.height()));
            buffer.insert(it.name(), Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
        }
        file.setFrameBuffer(buffer);
        file.readPixels(0, size.height() - 1);
        for (auto it = header.begin(); it != header.end(); ++it) {
            if (const auto* text = header.findTypedAttribute<Imf::StringAttribute>(it.name())) {
                attributes[it.name()] = QString::fromStdString(text->value());
            }
        }
    }

    float at(const QString& channel, QPoint place) const {
        return channels.find(channel)->at(size_t(place.y()) * size_t(size.width()) + size_t(place.x()));
    }
    glm::vec3 rgb(const QString& layer, QPoint place) const {
        return {at(layer + 'R', place), at(layer + 'G', place), at(layer + 'B', place)};
    }
    glm::vec4 rgba(const QString& layer, QPoint place) const { return {rgb(layer, place), at(layer + 'A', place)}; }
    glm::vec4 underLines(glm::vec4 color, QPoint place) const {
        return rgba("lines.", place) + color * (1 - at("lines.A", place));
    }
    float matte(const QString& layer, const QString& name, QPoint place) const {
        float coverage = 0;
        for (const char* rank : {"00.RG", "00.BA", "01.RG", "01.BA", "02.RG", "02.BA"}) {
            const QString stem = layer + QString(rank).left(3);
            coverage += at(stem + rank[3], place) == cryptomatteId(name) ? at(stem + rank[4], place) : 0;
        }
        return coverage;
    }
    /// The largest of `measure` over all pixels.
    double most(const std::function<double(QPoint)>& measure) const {
        double largest = 0;
        for (int i = 0; i < size.width() * size.height(); ++i) {
            const double value = measure({i % size.width(), i / size.width()});
            largest = std::isnan(value) ? std::numeric_limits<double>::infinity() : std::max(largest, value);
        }
        return largest;
    }
};

Result<> renderTo(const Shot& shot, const QString& name, const Review& review = {Review::Passes}) {
    return renderReview(testRenderer(), {shot.look, shot.scene, shot.camera, shot.options}, review, scratch(name), {});
}

Exr passesOf(const Shot& shot) {
    must(renderTo(shot, "passes.exr"));
    return Exr(scratch("passes.exr"));
}

glm::vec3 shownIn(const QImage& image, QPoint place) {
    const QColor color = image.pixelColor(place);
    return {color.redF(), color.greenF(), color.blueF()};
}

/// A ball with a highlight and a hull, whose shadow falls on a wall two metres behind its centre.
Shot ballAndWall() {
    Shot shot(sceneOf({{sphereMesh(), placed({0, 0, 0}, glm::vec3(0.5)), {.baseColor = {0.8, 0.4, 0.2, 1}}, "ball"},
                       {cardMesh(), placed({0, 0, -2}, glm::vec3(1.3f)), white, "mädchen"}}));
    shot.add("specular").wire("specular.highlight", "surface.highlight");
    shot.set("key.azimuth=20 key.elevation=0 key.shadows=true bands.shade=#8040c0 hull.width=24");
    shot.options.size = {135, 135};
    shot.options.samples = 8;
    return shot;
}

} // namespace

class PassesTest : public QObject {
    Q_OBJECT

private slots:
    void linesOverColourGiveThePicture_data() {
        QTest::addColumn<bool>("isTransparent");
        QTest::newRow("anime") << true;
        QTest::newRow("manga") << false;
        QTest::newRow("oil") << true;
        if (isFullRun()) {
            for (const char* look : {"cel", "neon-night", "storybook", "laplacian"}) {
                QTest::newRow(look) << false;
            }
        }
    }

    void linesOverColourGiveThePicture() {
        QFETCH(const bool, isTransparent);
        Shot shot = framedShot({}, QTest::currentDataTag(), {120, 160});
        shot.options.samples = 4;
        if (isTransparent) {
            shot.options.makeTransparent(true);
        }
        const Exr exr = passesOf(shot);
        QVERIFY(exr.most([&](QPoint at) { return exr.at("lines.A", at); }) > 0.2);
        const auto fault = [&](QPoint at) {
            return glm::distance(exr.underLines(exr.rgba("color.", at), at), exr.rgba("", at));
        };
        COMPARE_NEAR(exr.most(fault), 0, 1e-3);
    }

    void pictureIsBuiltAgainFromBaseShadeHighlightsAndLines() {
        Shot shot = ballAndWall();
        shot.options.samples = 1;
        const Exr exr = passesOf(shot);
        const QImage picture = shot.render();
        const auto fault = [&](QPoint at) {
            const glm::vec4 base = exr.rgba("base.", at);
            const glm::vec3 tone = glm::mix(glm::vec3(1), Color{0x80, 0x40, 0xc0}.linear(), exr.at("shade.Y", at));
            const glm::vec3 color = glm::vec3(base) * tone + exr.rgb("highlights.", at) + glm::vec3(0, 1 - base.a, 0);
            const glm::vec3 whole = glm::min(glm::vec3(exr.underLines({color, 1}, at)), 1.0f);
            return glm::distance(linearToSrgb(whole), shownIn(picture, at)) * 255;
        };
        COMPARE_NEAR(exr.most(fault), 0, 1.5);
        for (const char* channel : {"lines.A", "shade.Y", "highlights.G"}) {
            QVERIFY2(exr.most([&](QPoint at) { return exr.at(channel, at); }) > 0.1, channel);
        }
    }

    void dataLayersHoldTrueValuesAndNoLines() {
        const Shot shot = ballAndWall();
        const Exr exr = passesOf(shot);
        const auto eye = float(shot.camera.eye.z);
        const QPoint middle = shot.pixelOf({0, 0, 0});
        const QPoint outline = shot.pixelOf({0.53, 0, 0});
        const QPoint darkSide = shot.pixelOf({-0.49, 0, 0});
        const QPoint inShadow = shot.pixelOf({-0.9, 0, -2});
        COMPARE_NEAR(exr.at("depth.Z", middle), eye - 0.5, 0.005);
        COMPARE_NEAR(exr.at("depth.Z", outline), eye + 2, 1e-4);
        QCOMPARE(exr.at("depth.Z", {0, 0}), depthOfNothing);
        const QPoint above = middle - QPoint(0, 15);
        COMPARE_NEAR(exr.at("normal.Y", above), 0.6, 0.01);
        COMPARE_NEAR(exr.at("normal.Z", above), 0.8, 0.01);
        COMPARE_NEAR(exr.at("lines.A", outline), 1, 1e-5);
        COMPARE_PLACE(exr.rgb("color.", outline) - exr.rgb("highlights.", outline), 1, 1, 1);
        COMPARE_PLACE(exr.rgb("base.", middle), 0.8, 0.4, 0.2);
        COMPARE_NEAR(exr.at("shadow.Y", inShadow), 1, 1e-4);
        COMPARE_NEAR(exr.at("shade.Y", inShadow), 1, 1e-4);
        COMPARE_NEAR(exr.at("shade.Y", darkSide), 1, 1e-4);
        QCOMPARE(exr.at("shadow.Y", darkSide), 0);
        QCOMPARE(exr.at("shade.Y", middle), 0);
        QVERIFY(exr.most([&](QPoint at) { return exr.at("R", at); }) > 1.1);
    }

    void shadeIsAMaskInEveryLightingNodeUnderDimLight_data() {
        QTest::addColumn<QString>("node");
        for (const char* node : {"toon_bands", "shade_layers", "exact_tones", "ramp", "mtoon"}) {
            QTest::newRow(node) << node;
        }
    }

    void shadeIsAMaskInEveryLightingNodeUnderDimLight() {
        QFETCH(QString, node);
        Shot shot({sphereMesh(), glm::mat4(1), {.baseColor = {0.1, 0.3, 0.2, 1}}});
        shot.add(node, "own").wire("own.color", "surface.color");
        shot.set("key.azimuth=80 key.elevation=0 key.color=#80a0ff key.intensity=0.8");
        shot.options.size = {54, 54};
        const Exr exr = passesOf(shot);
        COMPARE_NEAR(exr.at("shade.Y", shot.pixelOf({0.85, 0, 0})), 0, 1e-3);
        COMPARE_NEAR(exr.at("shade.Y", shot.pixelOf({-0.7, 0, 0})), 1, 1e-3);
    }

    void cryptomatteFollowsItsSpecification() {
        // The values that its authors test with.
        QCOMPARE(cryptomatteId("hello") * 1e17f, 6.0705627f);
        QCOMPARE(cryptomatteId("cube"), -4.08461912519e+15f);
        QCOMPARE(cryptomatteId("mädchen"), 6.2361298211599995797e+25f);

        const Shot shot = ballAndWall();
        const Exr exr = passesOf(shot);
        for (const QString layer : {"CryptoObject", "CryptoMaterial"}) {
            const QString key = exr.attributes.key(layer).chopped(4);
            QVERIFY(key.contains(QRegularExpression("^cryptomatte/[0-9a-f]{7}/$")));
            QCOMPARE(exr.attributes[key + "hash"], "MurmurHash3_32");
            QCOMPARE(exr.attributes[key + "conversion"], "uint32_to_float32");
            const auto listed = must(parseJson(exr.attributes[key + "manifest"]))["mädchen"].get<QString>();
            QCOMPARE(std::bit_cast<float>(listed.toUInt(nullptr, 16)), cryptomatteId("mädchen"));

            // The ball with its hull of 3 pixels, at 50 pixels a metre.
            double area = 0;
            const double outOfOrder = exr.most([&](QPoint at) {
                area += exr.matte(layer, "ball", at);
                return exr.at(layer + "00.A", at) - exr.at(layer + "00.G", at);
            });
            QCOMPARE(outOfOrder, 0);
            COMPARE_NEAR(std::sqrt(area / std::numbers::pi), 28, 0.2);
            const auto shared = [&](QPoint at) {
                return exr.matte(layer, "ball", at) * exr.matte(layer, "mädchen", at);
            };
            COMPARE_NEAR(exr.most(shared), 0.25, 1e-6);
        }
    }

    void tilesGiveTheSameLayers() {
        Shot shot = ballAndWall();
        shot.options.samples = 1;
        const Exr whole = passesOf(shot);
        shot.options.largestTile = 96;
        const Exr tiled = passesOf(shot);
        for (const QString& channel : whole.channels.keys()) {
            int differing = 0;
            whole.most([&](QPoint at) {
                return differing += std::abs(whole.at(channel, at) - tiled.at(channel, at)) > 0.01f;
            });
            QVERIFY2(differing <= 4, qPrintable(channel));
        }
    }

    void sixteenBitsHoldTheSamePictureMoreFinely() {
        Shot shot({sphereMesh()});
        shot.add("lit").wire("lit.color", "surface.color");
        const QImage coarse = shot.render();
        shot.options.hasSixteenBits = true;
        shot.options.largestTile = 192;
        must(renderTo(shot, "deep.png", {}));
        const QImage fine(scratch("deep.png"));
        QCOMPARE(fine.depth(), 64);
        std::set<int> levels;
        for (int i = 0; i < 270 * 270; ++i) {
            const QPoint at(i % 270, i / 270);
            COMPARE_NEAR(glm::distance(shownIn(fine, at), shownIn(coarse, at)) * 255, 0, 1);
            levels.insert(fine.pixelColor(at).rgba64().red());
        }
        QVERIFY(levels.size() > 1000);
    }

    void failureLeavesNoFile() {
        Shot shot({sphereMesh()});
        shot.options.size = {8, 8};
        writeScratch("taken", "a file");
        VERIFY_CONTAINS(errorOf(renderTo(shot, "taken/a.exr", {})), "a.exr: cannot be written");
        shot.options.view = "depth";
        VERIFY_CONTAINS(errorOf(renderTo(shot, "view.exr")), "final picture");
        QVERIFY(!QFile::exists(scratch("view.exr")));
    }

    void commandLineWritesFramesWithPasses() {
        const auto run = [](const QString& options, const QString& name) {
            return QProcess::execute(CELSMITH_PROGRAM,
                                     ("render --look basic --size 16x16 --samples 1 " + options).split(' ')
                                         << "-o" << scratch(name));
        };
        QCOMPARE(run("--turntable 2 --passes", "turn.exr"), 0);
        QVERIFY(Exr(scratch("turn.0001.exr")).channels["depth.Z"] != Exr(scratch("turn.0002.exr")).channels["depth.Z"]);
        QCOMPARE(run("--background #808080", "plain.exr"), 0);
        const Exr plain(scratch("plain.exr"));
        QCOMPARE(plain.channels.keys(), QStringList({"A", "B", "G", "R"}));
        COMPARE_NEAR(plain.at("G", {0, 0}), 0.21586, 1e-4);
        QCOMPARE(run("--bits 16", "bits.png"), 0);
        QCOMPARE(QImage(scratch("bits.png")).depth(), 64);
        QCOMPARE(run("--bits 16", "bits.exr"), 2);
        QCOMPARE(run("--turntable 2 --passes", "turn.png"), 2);
        QCOMPARE(run("--sheet rigs", "sheet.exr"), 2);
    }

    void dialogWritesPassesAndSixteenBits() {
        Studio studio;
        auto& dialog = studio.child<ReviewDialog>();
        for (const auto& [kind, format] : {std::pair("Still with passes", "EXR"), {"Still", "16-bit PNG"}}) {
            studio.action("Render…")->trigger();
            dialog.findChildren<QSpinBox*>()[0]->setValue(24);
            dialog.findChildren<QSpinBox*>()[1]->setValue(16);
            dialog.findChildren<QComboBox*>()[0]->setCurrentText(kind);
            dialog.findChildren<QComboBox*>()[1]->setCurrentText(format);
            keepPicture(dialog.grab().toImage(), format);
            chooseNextFile(scratch("window"));
            QTest::keyClick(&dialog, Qt::Key_Return);
            QTRY_VERIFY_WITH_TIMEOUT(!dialog.isVisible(), 120'000);
        }
        QVERIFY(Exr(scratch("window.exr")).channels.contains("CryptoObject00.R"));
        QCOMPARE(QImage(scratch("window.png")).depth(), 64);
    }

    void blendersCompositorReadsThem() {
        NEEDS(!blenderProgram().isEmpty(), "Blender");
        const Exr exr = passesOf(ballAndWall());
        must(runBlenderScript("composite.py", {"ball", "mädchen", scratch(".")}));
        const auto faultOf = [&](const QString& name, const std::function<glm::vec3(QPoint)>& wanted) {
            const QImage theirs(scratch(name));
            return exr.most([&](QPoint at) {
                return glm::distance(linearToSrgb(glm::min(wanted(at), 1.0f)), shownIn(theirs, at)) * 255;
            });
        };
        COMPARE_NEAR(faultOf("over.png", [&](QPoint at) { return exr.rgb("", at); }), 0, 1.5);
        COMPARE_NEAR(faultOf("object.png", [&](QPoint at) { return glm::vec3(exr.matte("CryptoObject", "ball", at)); }),
                     0, 1.5);
        COMPARE_NEAR(
            faultOf("material.png", [&](QPoint at) { return glm::vec3(exr.matte("CryptoMaterial", "mädchen", at)); }),
            0, 1.5);
    }
};

CELSMITH_TEST(PassesTest)
#include "passes_test.moc"
