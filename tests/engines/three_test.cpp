#include "tests/support/browser.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QUrl>

using namespace celsmith;

namespace {

std::vector<Pictures> renderInThree(const std::vector<Export>& exports) {
    Json job{{"width", 720}, {"height", 720}};
    for (size_t i = 0; i < exports.size(); ++i) {
        const QString folder = scratch(QString("three%1").arg(i));
        must(writeExport(exports[i], folder));
        job["folders"].push_back(QUrl::fromLocalFile(folder).toString());
    }
    const QList<QImage> images = renderInBrowser("exports.js", job);
    std::vector<Pictures> pictures;
    for (qsizetype i = 0; i < images.size(); i += 2) {
        pictures.push_back({images[i], images[i + 1]});
    }
    return pictures;
}

} // namespace

class ThreeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs."); }

    void samePicture_data() { addParityRows(); }

    void samePicture() {
        const std::vector<ParityCase> cases = parityCases();
        const auto pictures = renderInThree(
            cases | std::views::transform([](const ParityCase& it) { return exportOf(it.shot, "three"); }) |
            std::ranges::to<std::vector>());
        for (size_t i = 0; i < cases.size(); ++i) {
            QVERIFY(Parity(cases[i].shot, pictures[i], cases[i].label).passes(cases[i].leastColor));
        }
    }

    void lampsFogAndOcclusionWithAwkwardNames() {
        const QString name = "`${boom()}</script>\"\\\n髪";
        Shot shot(sceneOf({{sphereMesh(), placed({}), white, name}, {cubeMesh(), placed({0, -2, 0}), white, name}}),
                  "post-bands");
        shot.options.size = {720, 720};
        shot.camera = {{4, 3, 9}, {0, -1, 0}};
        shot.addLight("spot", "lamp")
            .chain("fog")
            .chain("occlusion")
            .chain("ink")
            .set("lamp.color=#f80 lamp.azimuth=-40 lamp.fixed_to=camera");
        QVERIFY(Parity(shot, renderInThree({exportOf(shot, "three")}).front()).passes(0.92));
    }

    void otherNodes() {
        const Shot shot = otherNodesShot();
        QVERIFY(Parity(shot, renderInThree({exportOf(shot, "three")}).front()).passes());
    }

    void materialsFitTheStudiosOwnImport() {
        SKIP_WITHOUT(realModel(mage));
        const Shot shot =
            framedShot(realModel(mage), "forward-toon", {720, 720}).set("key.shadows=false").withoutLines();
        Export made = exportOf(shot, "three");
        made.files["model.glb"] = bytesOf(realModel(mage));
        QVERIFY(Parity(shot, renderInThree({made}).front()).passes());
    }

    void worksInsideAnApp() {
        const auto [exported, expected] = gameCase();
        must(writeExport(exportOf(exported, "three"), scratch("app")));
        const QImage theirs = renderInBrowser("game.js", {{"width", 720},
                                                          {"height", 720},
                                                          {"folder", QUrl::fromLocalFile(scratch("app")).toString()}})
                                  .value(0);
        QCOMPARE_GE(shareAlike(expected.render(), theirs), 0.97);
    }

    void alteredValueIsCaught() {
        const Shot shot = framedShot({}, "basic", {720, 720}).set("key.shadows=false");
        Export made = exportOf(shot, "three");
        made.files["look.js"].replace("\"toon_bands_threshold\": 0.5", "\"toon_bands_threshold\": 0.6");
        QVERIFY(!Parity(shot, renderInThree({made}).front()).passes());
    }
};

CELSMITH_TEST(ThreeTest)
#include "three_test.moc"
