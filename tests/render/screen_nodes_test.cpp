#include "core/compile/programs/screen_plan.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Shot flatCard(const QString& color) {
    return Shot(Piece{cardMesh()}).set("hull.bypass=true background.color=#000 surface.color=" + color);
}

QImage viewOf(Shot shot, const QString& view) {
    shot.options.view = view;
    return shot.render();
}

} // namespace

class ScreenNodesTest : public QObject {
    Q_OBJECT

private slots:
    void gradeControls() {
        const glm::vec3 color = linearOf(0xc06030);
        const auto graded = [](const QString& settings) {
            return flatCard("#c06030").chain("grade").set(settings).render().pixel(135, 135);
        };
        QCOMPARE(graded(""), 0xffc06030);
        QCOMPARE(graded("grade.exposure=-1"), encoded(color / 2.0f));
        QCOMPARE(graded("grade.contrast=0.5"), encoded(glm::sqrt(color * 0.18f)));
        QCOMPARE(graded("grade.saturation=0"), encoded(glm::vec3(0.3f * color.r + 0.59f * color.g + 0.11f * color.b)));
        QCOMPARE(graded("grade.crush=1"), encoded(color / color.r));
        QCOMPARE(graded("grade.tint=#f0f"), 0xffc00030);
        QCOMPARE(flatCard("#000").chain("grade").set("background.color=#fff grade.tint=#f80").render().pixel(2, 2),
                 0xffff8800);
    }

    void bloomSpreadsOnlyWhatIsBright() {
        Shot shot = flatCard("#fff").chain("bloom").set("bloom.threshold=0.5 bloom.strength=1 bloom.radius=120");
        shot.options.size = {1080, 1080};
        const QImage image = shot.render();
        // Half of the excess lies on each side of a long edge.
        COMPARE_NEAR(linearOf(image.pixel(940, 540)).r, 0.25, 0.04);
        QCOMPARE_GT(qRed(image.pixel(1000, 540)), 20);
        QCOMPARE(qRed(shot.set("surface.color=#b0b0b0").render().pixel(942, 540)), 0);
    }

    void occlusionDarkensCornersAndNothingElse() {
        Shot shot(sceneOf({{cubeMesh(), placed({0, 1, 0})}, {cardMesh(), floorAt(0, 4)}}));
        shot.camera = {.eye = {0, 4, 6}, .fov = 50};
        const QImage image = viewOf(shot.set("hull.bypass=true"), "occlusion");
        QCOMPARE_LT(qRed(image.pixel(shot.pixelOf({0, 0, 1.08}))), 215);
        QCOMPARE(image.pixel(shot.pixelOf({0, 0, 2.5})), 0xffffffff);
        QCOMPARE(image.pixel(shot.pixelOf({0, 2, 0.8})), 0xffffffff);
    }

    void buffersCanBeSeen() {
        Shot shot(Piece{cardMesh(), placed({}), {.baseColor = {1, 0, 0, 1}}});
        shot.set("key.azimuth=60 key.elevation=0 hull.width=12");
        const auto seen = [&](const char* view) { return viewOf(shot, view).pixel(135, 135); };
        QCOMPARE(seen("base-color"), 0xffff0000);
        QCOMPARE_LE(difference(seen("light"), encoded(glm::vec3(0.5f))), 1);
        QCOMPARE_LE(difference(seen("normal"), 0xff8080ff), 1);
        QCOMPARE_LE(difference(seen("depth"), 0xff808080), 1);
        QCOMPARE(seen("shadow"), 0xffffffff);
        QCOMPARE(seen("mask"), 0xffffffff);
        shot.set("key.azimuth=120").chain("post_cel").set("post_cel.mask=only_these");
        QCOMPARE(seen("shadow"), 0xff000000);
        QCOMPARE(seen("mask"), 0xff000000);
    }

    void everyMaskCanBeSeen() {
        for (const NodeType& type : nodeCatalog()) {
            if (maskInputOf(Node::make(type.id, type))) {
                Shot shot = Shot(Piece{cardMesh()}).chain(type.id);
                QCOMPARE(viewOf(shot, "mask").pixel(135, 135), 0xffffffff);
                QCOMPARE(viewOf(shot.set(type.id + ".mask=only_these"), "mask").pixel(135, 135), 0xff000000);
            }
        }
    }

    void linesViewShowsHullsAndInk() {
        Shot shot = Shot(Piece{sphereMesh()}).set("hull.width=20 hull.color=#f00");
        QCOMPARE(countPixels(viewOf(shot, "lines").copy(0, 135, 270, 1), isBlack), 10);
        shot.set("hull.bypass=true").chain("ink").set("ink.width=16 ink.color=#f00");
        QCOMPARE(colorsIn(viewOf(shot, "lines")), QSet<QRgb>({0xffffffff, 0xff000000}));
    }

    void anyOutputCanBeSeenAlone() {
        Shot shot = Shot(Piece{cardMesh()}).chain("fog").chain("grade");
        shot.set("model.tint=#f00 key.azimuth=180 fog.color=#00f fog.start=-9 fog.end=-8 fog.amount=1 grade.tint=#000");
        QCOMPARE(viewOf(shot, "model").pixel(135, 135), 0xffff0000);
        QCOMPARE(viewOf(shot, "bands.lit").pixel(135, 135), 0xff000000);
        QCOMPARE(viewOf(shot, "fog").pixel(135, 135), 0xff0000ff);
    }

    void lookPaysOnlyForWhatItReads() {
        const auto planOf = [](const Shot& shot) {
            shot.render();
            const ScreenPlan& plan = testRenderer().compiled().screen();
            return plan.buffers.join(' ') + ' ' + QString::number(plan.passes.size());
        };
        Shot shot = flatCard("#fff");
        QCOMPARE(planOf(shot), "scene 0");
        QCOMPARE(planOf(shot.chain("grade")), "scene 1");
        QCOMPARE(planOf(shot.chain("fog")), "scene geometry 1");
        QCOMPARE(planOf(shot.chain("post_cel")), "scene base light geometry 1");
        QCOMPARE(planOf(shot.chain("ink").set("ink.bypass=true post_cel.bypass=true")), "scene geometry 1");
    }

    void printCoversWhatItsToneSays_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<double>("cover");
        QTest::newRow("halftone") << "print.tone=0.6 print.coverage=1" << 0.4;
        QTest::newRow("halftone dark") << "print.tone=0.1 print.coverage=1" << 0.9;
        QTest::newRow("screentone") << "print.tone=0.5 print.coverage=0.6" << 0.3;
        QTest::newRow("screentone lines") << "print.tone=0.2 print.coverage=0.6 print.pattern=lines" << 0.6;
        QTest::newRow("screentone grain") << "print.tone=0.5 print.coverage=0.6 print.pattern=grain" << 0.3;
        QTest::newRow("hatching") << "print.tone=0.5 print.thickness=0.3" << 0.3;
        QTest::newRow("hatching crossed") << "print.tone=0 print.thickness=0.3" << 0.51;
    }

    void printCoversWhatItsToneSays() {
        QFETCH(QString, settings);
        QFETCH(double, cover);
        Shot shot = flatCard("#fff")
                        .add(QString(QTest::currentDataTag()).section(' ', 0, 0), "print")
                        .wire("print.color", "surface.color");
        shot.set("print.spacing=37 print.angle=25 " + settings);
        COMPARE_NEAR(countPixels(shot.render(), isBlack, {35, 35, 200, 200}) / 4e4, cover, 0.025);
        QCOMPARE(countPixels(shot.set("print.tone=1").render(), isBlack, {35, 35, 200, 200}), 0);
    }

    void patternsStayOnTheScreenOrTheObject() {
        for (const char* output : {"halftone.color", "noise.value"}) {
            for (const bool onObject : {false, true}) {
                Shot shot = flatCard("#fff").add("halftone").add("noise").wire(output, "surface.color");
                shot.set(QString("halftone.spacing=50 halftone.space=%1 noise.space=%1")
                             .arg(onObject ? "object" : "screen"));
                const QImage first = shot.render().copy(70, 60, 100, 100);
                shot.camera.pan({26 / 270.0, 0});
                const QImage moved = shot.render();
                QCOMPARE_LT(countDifferences(first, moved.copy(onObject ? 96 : 70, 60, 100, 100), 1), 20);
                QCOMPARE_GT(countDifferences(first, moved.copy(onObject ? 70 : 96, 60, 100, 100), 1), 1000);
            }
        }
    }

    void noiseRoughensTheTerminator() {
        Shot shot = Shot(Piece{sphereMesh()}).add("noise").wire("noise.offset", "bands.push");
        shot.set("key.azimuth=90 key.elevation=0 key.shadows=false noise.strength=0.1");
        const int reach = 135 - extentOf(shot.render(), [](QRgb pixel) { return pixel == 0xffffffff; }).left();
        QVERIFY2(reach > 5 && reach <= 20, qPrintable(QString::number(reach)));
    }
};

CELSMITH_TEST(ScreenNodesTest)
#include "screen_nodes_test.moc"
