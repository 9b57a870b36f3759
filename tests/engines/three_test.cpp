#include "tests/support/browser.h"
#include "tests/support/engine_cases.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

#include <QTemporaryDir>
#include <QUrl>

using namespace celsmith;

namespace {

std::vector<Pictures> renderInThree(const std::vector<Export>& exports) {
    const QTemporaryDir folders;
    Json job{{"width", engineSize.width()}, {"height", engineSize.height()}};
    for (size_t i = 0; i < exports.size(); ++i) {
        const QString folder = folders.filePath(QString::number(i));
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

Shot lampsFogAndOcclusionWithAwkwardNames() {
    const QString name = "`${boom()}</script>\"\\\n髪";
    Shot shot(sceneOf({{sphereMesh(), placed({}), white, name}, {cubeMesh(), placed({0, -2, 0}), white, name}}),
              "post-bands");
    shot.options.size = engineSize;
    shot.camera = {{4, 3, 9}, {0, -1, 0}};
    shot.addLight("spot", "lamp")
        .chain("fog")
        .chain("occlusion")
        .chain("ink")
        .set("lamp.color=#f80 lamp.azimuth=-40 lamp.fixed_to=camera");
    return shot;
}

Shot twoBalls() {
    Shot shot(
        sceneOf({{sphereMesh(), placed({-0.6, 0, 0}, glm::vec3(0.5f)), {.baseColor = {1, 0.2, 0.2, 1}}, "left"},
                 {sphereMesh(), placed({0.6, 0, 0}, glm::vec3(0.5f)), {.baseColor = {0.2, 0.2, 1, 1}}, "right"}}));
    shot.options.size = engineSize;
    return shot.set("key.shadows=false");
}

/// As three.js reads an FBX. The third material is not the look's, and has the colour of the background.
Export asOneMeshWithThreeMaterials(const Shot& shot, const QString& target) {
    Export made = exportOf(shot, target);
    made.files["page.js"].replace("const look = await", R"(
        const { mergeGeometries } = await import('three/addons/utils/BufferGeometryUtils.js');
        gltf.scene.updateMatrixWorld();
        const balls = gltf.scene.getObjectsByProperty('isMesh', true).map((it) => it.geometry.clone().applyMatrix4(it.matrixWorld));
        const materials = ['left', 'right', 'Material #2'].map((name) => new THREE.MeshBasicMaterial({ name, color: 0x00ff00 }));
        gltf.scene = new THREE.Mesh(mergeGeometries([...balls, balls[0].clone().translate(0.6, 1, 0)], true), materials);
        const look = await)");
    return made;
}

std::vector<EngineCase> threeCases() {
    std::vector<EngineCase> cases = commonEngineCases();
    cases.push_back({"lamps, fog and occlusion, with awkward names", lampsFogAndOcclusionWithAwkwardNames, {}, 0.92});
    cases.push_back(
        {.name = "a mesh with several materials", .shot = twoBalls, .exported = asOneMeshWithThreeMaterials});
    return cases;
}

} // namespace

class ThreeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs."); }

    void samePicture_data() { m_run.addRows(); }
    void samePicture() { m_run.checkCurrentRow(); }

    void worksInsideAnApp() {
        const auto [exported, expected] = gameCase();
        must(writeExport(exportOf(exported, "three"), scratch("app")));
        const QImage theirs = renderInBrowser("game.js", {{"width", 720},
                                                          {"height", 720},
                                                          {"folder", QUrl::fromLocalFile(scratch("app")).toString()}})
                                  .value(0);
        QCOMPARE_GE(shareAlike(expected.render(), theirs), 0.97);
    }

private:
    EngineRun m_run{"three", renderInThree, threeCases()};
};

CELSMITH_TEST(ThreeTest)
#include "three_test.moc"
