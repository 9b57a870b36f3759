#include "core/look/edit/editing.h"
#include "tests/support/characters.h"
#include "tests/support/engine_cases.h"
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

/// The sample's vertices are in centimetres and off its origin, and its joints' bind matrices make up for both.
Shot marksOnAPosedFigure() {
    const glm::mat4 toStored = placed({30, -50, 20}, glm::vec3(100));
    Shot shot = framedShot({}, "basic", engineSize).withoutLines().add("noise").add("halftone");
    Scene scene = *shot.scene;
    for (Joint& joint : scene.joints) {
        joint.inverseBind *= glm::inverse(toStored);
    }
    for (Instance& instance : scene.instances) {
        if (Mesh mesh = *instance.mesh; mesh.isSkinned) {
            std::ranges::for_each(mesh.vertices,
                                  [&](Vertex& it) { it.position = toStored * glm::vec4(it.position, 1); });
            instance.mesh = std::make_shared<Mesh>(std::move(mesh));
        }
    }
    scene.memory = std::make_shared<SceneMemory>();
    scene.place();
    shot.scene = std::make_shared<Scene>(std::move(scene));
    shot.wire("noise.value", "halftone.tone")
        .wire("bands.color", "halftone.surface")
        .wire("halftone.color", "surface.color");
    shot.look.clip = "celsmith_walk";
    shot.look.time = 0.3;
    return shot.set("key.shadows=false noise.space=object halftone.space=steady halftone.spacing=24");
}

/// Each layer lies over the lit colour, and so has a colour and a number to get into `light()`.
Shot layersOverTheLight(int count) {
    Shot shot = framedShot({}, "basic", engineSize).withoutLines().set("key.shadows=false");
    shot.add("noise").set("noise.space=steady noise.size=60");
    QString below = "bands.color";
    for (int layer = 0; layer < count; ++layer) {
        const QString cover = addNode(shot.look, "remap", "toon");
        const QString tint = addNode(shot.look, "color_adjust", "toon");
        const QString mix = addNode(shot.look, "mix", "toon");
        shot.wire("model.color", tint + ".color").wire(tint + ".color", mix + ".b").wire(below, mix + ".a");
        shot.wire("noise.value", cover + ".value").wire(cover + ".value", mix + ".amount");
        shot.set(QString("%1.to_high=0.%3 %2.brightness=0.%4").arg(cover, tint).arg(10 + layer).arg(20 + 5 * layer));
        below = mix + ".color";
    }
    return shot.wire(below, "surface.color");
}

/// Godot keeps four steps of a Surface's Media, as its report says, and a random value lies between them.
Shot withWholeMedia(Shot shot) {
    for (Node& node : shot.look.nodes) {
        if (node.is("surface")) {
            node.set("media", 1.0);
            std::erase_if(shot.look.wires, [&](const Wire& wire) { return wire.to == Socket{node.id, "media"}; });
        }
    }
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
    for (EngineCase& it : cases) {
        if (it.name.startsWith("random look")) {
            it.shot = [made = it.shot] { return withWholeMedia(made()); };
        }
    }
    cases.append_range(std::vector<EngineCase>{
        {.name = "inside a game", .shot = [] { return gameCase().expected; }, .exported = insideAGame},
        {.name = "marks stay on a posed figure", .shot = marksOnAPosedFigure, .leastColor = 0.99},
        {"values that share varyings", std::bind_front(layersOverTheLight, 4)},
        {"more values than varyings can hold", std::bind_front(layersOverTheLight, 14)},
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
    cases.push_back({"marks stay on a posed figure", marksOnAPosedFigure});
    cases.push_back({"more values than varyings can hold", std::bind_front(layersOverTheLight, 14)});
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
