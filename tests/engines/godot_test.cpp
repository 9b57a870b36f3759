#include "tests/support/characters.h"
#include "tests/support/engine_run.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

Shot animeFaceWithBlendShapes() {
    Shot shot = framedShot(realModel(shapell), "anime", engineSize).set("key.shadows=false key.azimuth=70");
    shot.camera = {{0.15, 1.2, 0.6}, {0, 1.18, 0}};
    shot.look.blendShapes = {{"face_///", 1}, {"Eye_ex4", 1}, {"A", 0.7}};
    return shot;
}

Export insideAGame(const Shot&, const QString& target) {
    Export made = exportOf(gameCase().exported, target);
    addGodotScript(made, bytesOf(CELSMITH_SOURCE "/tests/engines/godot/game.gd"));
    return made;
}

std::vector<EngineCase> godotCases() {
    const auto inParts = [](const QString& model) { return characterInParts(model).set("key.shadows=false"); };
    const QString cube = realModel("mtoon1-cube/cube.gltf");
    std::vector<EngineCase> cases = commonEngineCases();
    // Godot's own materials have Burley's diffuse light, which moves the bands near a silhouette; see its page.
    std::erase_if(cases, [](const EngineCase& it) { return it.name.endsWith("plain materials under post-bands"); });
    cases.append_range(std::vector<EngineCase>{
        {.name = "inside a game", .shot = [] { return gameCase().expected; }, .exported = insideAGame},
        {"mtoon", [cube] { return framedShot(cube, "imported", engineSize); }, cube},
        {"mage in parts", std::bind_front(inParts, realModel(mage)), realModel(mage)},
        {"anime face with blend shapes", animeFaceWithBlendShapes, realModel(shapell)}});
    if (isFullRun()) {
        cases.push_back({"shapell in parts", std::bind_front(inParts, realModel(shapell)), realModel(shapell)});
    }
    return cases;
}

/// One for each way in which that renderer comes by the chain's buffers.
std::vector<EngineCase> compatibilityCases() {
    const auto atRest = [](const QString& look) { return framedShot({}, look, engineSize).set("key.shadows=false"); };
    std::vector<EngineCase> cases = commonEngineCases();
    std::erase_if(cases, [](const EngineCase& it) {
        return !QStringList{"a variant is shown by one call", "ink follows the game's sun and camera"}.contains(
            it.name);
    });
    for (const QString look : {"laplacian", "manga", "storybook", "post-two-tone", "neon-night"}) {
        cases.push_back({"sample/" + look, std::bind_front(atRest, look)});
    }
    cases.push_back({"other nodes, with no normal map", [] { return otherNodesShot().set("normal_map.strength=0"); }});
    cases.push_back({"ink and occlusion, orthographic", [=] {
                         Shot shot = atRest("basic").chain("occlusion").chain("ink");
                         shot.camera.orthoHeight = 1.6;
                         return shot;
                     }});
    return cases;
}

} // namespace

class GodotTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(!godotProgram().isEmpty(), "Godot, on the path or in CELSMITH_GODOT."); }

    void samePicture_data() { m_run.addRows(); }
    void samePicture() { m_run.checkCurrentRow(); }

    void samePictureInCompatibility_data() { m_compatibilityRun.addRows(); }
    void samePictureInCompatibility() { m_compatibilityRun.checkCurrentRow(); }

private:
    EngineRun m_run{"godot", [](const std::vector<Export>& exports) { return must(renderInGodot(exports)); },
                    godotCases()};
    EngineRun m_compatibilityRun{
        "godot",
        [](const std::vector<Export>& exports) { return must(renderInGodot(exports, {}, godotRenderers().last())); },
        compatibilityCases()};
};

CELSMITH_TEST(GodotTest)
#include "godot_test.moc"
