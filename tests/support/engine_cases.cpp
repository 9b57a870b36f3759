#include "tests/support/engine_cases.h"

#include "core/base/files.h"
#include "core/compile/look_blend.h"
#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "core/motion/humanoid.h"
#include "core/shot/model_setup.h"
#include "tests/support/characters.h"
#include "tests/support/marks.h"
#include "tests/support/outdoors.h"
#include "tests/support/own_nodes.h"
#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

constexpr double leastWithShadows = 0.92;

Shot atRest(const QString& model, const QString& look) {
    return framedShot(model, look, engineSize).set("key.shadows=false");
}

Shot posedWithShadows(const QString& model, const QString& look) {
    Shot shot = framedShot(model, look, engineSize).set("key.shadows=true");
    shot.camera.orbit(-60, 10);
    shot.look.clip = shot.scene->clip("Cheer") ? "Cheer" : "";
    shot.look.time = 0.6;
    shot.look.blendShapes = {{"A", 1}};
    return shot;
}

/// Few built-in looks that between them use every kind of node that any does.
QStringList coveringLooks() {
    std::vector<Preset> looks = builtInPresets();
    std::erase_if(looks, [](const Preset& it) { return it.contents.kind != LookKind::Look; });
    QStringList chosen;
    QSet<QString> covered;
    const auto newKindsIn = [&](const Preset& preset) {
        QSet<QString> kinds;
        for (const Node& node : preset.contents.nodes) {
            kinds << node.type->id;
        }
        return kinds - covered;
    };
    while (true) {
        const Preset& best =
            *std::ranges::max_element(looks, {}, [&](const Preset& it) { return newKindsIn(it).size(); });
        if (newKindsIn(best).isEmpty()) {
            return chosen;
        }
        covered |= newKindsIn(best);
        chosen << best.name;
    }
}

void addLookCases(std::vector<EngineCase>& cases) {
    const QStringList covering = coveringLooks();
    for (const auto& [label, model] :
         {std::pair<QString, QString>("sample", {}), {"mage", realModel(mage)}, {"shapell", realModel(shapell)}}) {
        for (const Preset& preset : builtInPresets()) {
            const QString name = label + '/' + preset.name;
            if (preset.contents.kind != LookKind::Look) {
                continue;
            }
            if (isFullRun() || (model.isEmpty() && covering.contains(preset.name))) {
                cases.push_back({name, std::bind_front(atRest, model, preset.name), model});
            }
            if (isFullRun() || name == "sample/basic" || name == "mage/anime") {
                cases.push_back({name + " posed, with shadows", std::bind_front(posedWithShadows, model, preset.name),
                                 model, leastWithShadows});
            }
        }
    }
}

/// A one-sided wall and half a tube, both seen from behind, in front of a ball.
Shot flattenedAndSwaying() {
    Shot shot = atRest({}, "anime").set("key.shadows=true").add("wind");
    shot.look.find("wind")->material = "hair";
    shot.wire("wind.sway", "hair_surface.sway").set("wind.strength=0.2 wind.stiff_height=0");
    shot.look.setup.set("flat_perspective", 0.8);
    shot.camera = {.eye = {0.4, 1.3, 1}, .target = {0, 0.6, 0}, .fov = 70};
    return shot;
}

Shot paintedInk() {
    Shot shot = atRest({}, "basic").withoutLines().chain("ink");
    const glm::dvec3 head = shot.scene->head.centre;
    paintInkWidth(shot,
                  {strokeFrom(head + glm::dvec3(-0.4, 0.3, 0), head + glm::dvec3(-0.4, -0.3, 0), 0.4),
                   strokeFrom(head + glm::dvec3(0.4, 0.3, 0), head + glm::dvec3(0.4, -0.3, 0), 0.4, Stroke::Subtract)});
    return shot.set("ink.width=6 ink.color=#4080ff key.intensity=0.4");
}

Shot openSheets() {
    const glm::mat4 turned = glm::rotate(placed({-0.6, 0, 1.5}, glm::vec3(0.5f)), 2.6f, {0, 1, 0});
    Shot shot(sceneOf(
        {{sphereMesh()}, {cardMesh(), turned}, {farHalfOf(sphereMesh()), placed({0.6, 0, 2}, glm::vec3(0.5f))}}));
    shot.options.size = engineSize;
    return shot.set("key.shadows=false hull.width=8");
}

/// Two figures with heads of their own, in different poses.
Shot company(const QString& subject, const QString& other) {
    Shot shot = framedShot(subject, "anime", engineSize).addModel(other, {1.1, 0, -0.4}, "celsmith_wave");
    shot.look.otherModels.front().setup.values.insert({{"heading", -40.0}, {"size", 0.7}});
    shot.look.clip = "celsmith_walk";
    shot.look.time = 0.3;
    shot.look.setup.set("heading", 25.0);
    frameShown(shot.camera, shot.look, *shot.scene, 1, [](const Instance&) { return true; });
    return shot;
}

constexpr auto tokyo = "littlest-tokyo/LittlestTokyo.glb";

Shot street(const QString& variant) {
    Shot shot = framedShot(realModel(shapell), "anime", engineSize)
                    .addModel(realModel(tokyo), {2.5, 6.02, -7})
                    .addModel(realModel(mage), {-1.2, 0, -0.1}, "Walking_A");
    shot.set("LittlestTokyo.size=0.03 Mage.size=0.5 Mage.heading=80 import.heading=70");
    shot.look.clip = "celsmith_walk";
    shot.look.time = 0.1;
    shot.camera = {{1.8, 1.4, 4.5}, {-0.4, 0.9, -0.3}};
    must(showVariant(shot.look, "night"));
    shot.addLight("point", "lantern")
        .set("lantern.stands=in_the_world lantern.offset=-0.6,1.9,0.6 lantern.distance=0 lantern.range=3.5 "
             "lantern.bands=3 lantern.color=#ffb060 lantern.intensity=0.8");
    must(showVariant(shot.look, variant));
    return shot;
}

Shot compositedShot() {
    const TextureSlot tones = paintedTexture([](glm::vec2 uv) {
        return uv.x > 0.55f ? QColor(Qt::white) : uv.y < 0.5f ? QColor(200, 90, 90) : QColor(90, 90, 200);
    });
    const QString file = writeScratch("tones.png", encodePng(tones.image->pixels));
    Shot shot = atRest({}, "basic").add("eye").add("ramp_image").add("light_map");
    shot.wire("eye.color", "ramp_image.color")
        .wire("light_map.row", "ramp_image.row")
        .wire("ramp_image.color", "surface.color");
    return shot.chain("even_rim")
        .chain("para")
        .chain("diffusion")
        .set(QString("ramp_image.file=%1 ramp_image.rows=2 light_map.file=%1").arg(file));
}

Shot hullPastTheModel() {
    Shot shot(Piece{sphereMesh()});
    shot.camera = {{1, 1, 3.6}};
    shot.options.size = engineSize;
    return shot.set("key.shadows=false hull.unit=metres hull.width=6");
}

Shot randomShot(quint32 seed) {
    QRandomGenerator random(seed);
    Shot shot(sceneOf({{sphereMesh(16)}, {cubeMesh(), placed({0, -2, 0}), white, "box"}}));
    shot.look = randomLook(random, 160);
    shot.camera = {{1, 1, 3.6}};
    shot.options.size = engineSize;
    return withoutShadows(shot);
}

/// A card that the graph, and no texture, cuts holes in, with its shadow on a floor.
Shot cutByTheGraph() {
    Shot shot(sceneOf({{cardMesh(), floorAt(0, 1), {.baseColor = {1, 0.4, 0.1, 1}}, "card"},
                       {cardMesh(), floorAt(-1, 2.5f), white, "floor"}}));
    assignPart(shot.look, {"floor"}, addMaterialLike(shot.look, "floor", "toon"));
    shot.add("noise")
        .wire("noise.value", "surface.opacity")
        .set("noise.size=70 surface.alpha_mode=cutout key.azimuth=90 key.elevation=45");
    shot.camera = {{0, 5, 5}, {0, -0.7, 0}};
    shot.options.size = engineSize;
    return shot.withoutLines();
}

/// Half of an eye lies behind a lid that is a cutout, and both lie behind hair.
Shot cutoutLidBehindHair() {
    const auto card = [](const QString& name, glm::vec3 place, float size, glm::vec3 color) {
        return Piece{cardMesh(), placed(place, glm::vec3(size)), {.baseColor = {color, 1}}, name};
    };
    Shot shot(sceneOf({card("fringe", {0, 0, 0.2}, 1, {0.2, 0.1, 0}), card("lid", {0.45, 0, 0.1}, 0.5, {1, 0.7, 0.6}),
                       card("iris", {}, 0.7f, {0, 0, 1})}));
    const auto ownSurface = [&](const QString& part) -> Node& {
        const QString material = addMaterialLike(shot.look, part, "toon");
        assignPart(shot.look, {part}, material);
        return *shot.look.find(shot.look.root(material)->id);
    };
    ownSurface("lid").set("alpha_mode", QString("cutout"));
    ownSurface("iris").set("show_through", true);
    shot.options.size = engineSize;
    return shot.withoutLines().set("toon.role=hair key.shadows=false");
}

Shot thinnedInk() {
    Shot shot =
        Shot(sceneOf({Piece{sphereMesh()}, {sphereMesh(), placed({1.5, 1.5, -6}), white, "far"}})).withoutLines();
    shot.chain("ink").set(
        "ink.width=32 ink.thin_lit=1 ink.thin_far=1 key.shadows=false key.azimuth=90 key.elevation=0");
    shot.camera = {{0, 0, 9}};
    shot.options.size = engineSize;
    return shot;
}

/// Exported with another sun and a nearer camera, which a game then replaces with those of `thinnedInk`.
Export underAGamesSunAndCamera(Shot shot, const QString& target) {
    shot.camera.eye.z = 3;
    Export made = exportOf(shot.set("key.azimuth=-90"), target);
    if (target == "three") {
        made.files["page.js"].replace("controls.update();", R"(look.rig.removeFromParent();
            scene.add(new THREE.DirectionalLight(0xffffff, Math.PI).translateY(-1).translateX(1));
            camera.position.z = 9;)");
    } else {
        made.files["main.tscn"].replace("[node name=\"Rig\" type=\"Node3D\" parent=\".\"]",
                                        "[node name=\"Rig\" type=\"Node3D\" parent=\".\"]\nvisible = false");
        made.files["main.tscn"].replace("current = true", "current = true\nposition = Vector3(0, 0, 9)");
        made.files["main.tscn"] +=
            "\n[node name=\"Sun\" type=\"DirectionalLight3D\" parent=\".\"]\nrotation = Vector3(0, 1.5708, 0)\n";
    }
    return made;
}

/// Its night has other values, another light, a glow on a part of a mesh, no hull and a screen chain.
Shot dayAndNight() {
    Shot shot = atRest({}, "basic");
    must(addVariant(shot.look, "dusk"));
    applyPreset(shot.look, builtInPreset(LookKind::Rig, "moonlight"), {});
    shot.set("key.shadows=false key.azimuth=-70 bands.shade=#c06080 hull.width=8");
    must(addVariant(shot.look, "night"));
    const Part head{.bone =
                        shot.scene->objects[size_t(mapBones(*shot.scene, {})[size_t(humanBoneIndex("head"))])].name};
    applyToPart(shot.look, builtInPreset(LookKind::Material, "flat"), "glow", head, "toon");
    shot.set("hull.bypass=true").chain("ink").chain("grade").set("grade.exposure=1");
    shot.look = withBaseShown(shot.look);
    return shot;
}

/// Its base has no ground, and the other two have different ones. Their Mix has the first and the last of its modes.
Shot groundsAndChoices(const QString& shown) {
    Shot shot = atRest({}, "basic").add("ground").add("mix").wire("ground.ground", "output.ground");
    shot.wire("bands.color", "mix.a").wire("mix.color", "surface.color").set("ground.bypass=true mix.b=#ff4000");
    must(addVariant(shot.look, "small"));
    shot.set("ground.bypass=false ground.size=0.2 ground.fade=0");
    must(addVariant(shot.look, "large"));
    shot.set("ground.size=1.2 mix.mode=lighten");
    must(showVariant(shot.look, shown));
    return shot;
}

/// A row in which the game calls for a place between two variants.
EngineCase variantCase(const QString& name, const QString& from, const QString& to, double amount,
                       const std::function<Shot()>& varied = dayAndNight) {
    const auto expected = [=] {
        Shot shot = varied();
        shot.look = blendLooks(withVariantShown(shot.look, from), withVariantShown(shot.look, to), amount);
        return shot;
    };
    const auto exported = [=](const Shot&, const QString& target) {
        Export made = exportOf(varied(), target);
        const QByteArray arguments = QString("(\"%1\", \"%2\", %3)").arg(from, to).arg(amount).toUtf8();
        if (target == "three") {
            made.files["page.js"].replace("  return {", "look.blendVariants" + arguments + ";\nreturn {");
        } else {
            addGodotScript(made, "extends Node\nfunc _ready():\n\tget_parent().blend_variants" + arguments);
        }
        return made;
    };
    return {.name = name, .shot = expected, .exported = exported};
}

/// A figure on a floor, with a lamp of each style and a sun for the hero alone.
Shot toonLights() {
    const QString roof = writeScratch("porch.obj", "v -3 0 3\nv 3 0 3\nv 3 0 -3\nv -3 0 -3\nf 1 2 3 4\n");
    Shot shot =
        atRest({}, "cel").addModel(roof, {}).addLight("sun", "own").addLight("point", "pool").addLight("point", "tint");
    return shot.set(
        "key.intensity=0.2 key.shines_on=set own.shines_on=hero own.shadows=false own.color=#4080ff own.intensity=0.5 "
        "pool.bands=3 pool.range=1.6 pool.distance=0.8 pool.elevation=-30 pool.intensity=0.5 tint.only_tints=true "
        "tint.color=#ff4000 "
        "tint.azimuth=-120 tint.distance=0.6 tint.range=1.2 surface.least_brightness=0.1 surface.light_tint=0.7");
}

Shot inTheWorldsShadow() {
    const QString roof = writeScratch("eaves.obj", "v 0 3 3\nv 3 3 3\nv 3 3 -1\nv 0 3 -1\nf 1 2 3 4\n");
    return framedShot({}, "basic", engineSize)
        .addModel(roof, {})
        .set("key.shadows=true key.azimuth=0 key.elevation=45 surface.self_shadows=false");
}

/// The Mage as the engine imports it, with none of our materials, under the look's screen chain.
EngineCase plainMaterialsCase(const QString& look) {
    const auto exported = [](const Shot& ours, const QString& target) {
        Export made = exportOf(ours, target);
        made.files[target == "three" ? "model.glb" : "models/Mage.glb"] = bytesOf(realModel(mage));
        if (target == "three") {
            made.files["look.js"].replace("\"draws\": [", "\"draws\": [], \"unused\": [");
        } else {
            made.files["models/Mage.tscn"].replace("materials = {", "metadata/unused = {");
        }
        return made;
    };
    return {"the game's plain materials under " + look, std::bind_front(atRest, realModel(mage), look), realModel(mage),
            0.92, exported};
}

auto exportedAs(const std::function<Shot(const Shot&)>& change) {
    return [change](const Shot& shot, const QString& target) { return exportOf(change(shot), target); };
}

} // namespace

std::vector<EngineCase> commonEngineCases() {
    std::vector<EngineCase> cases;
    addLookCases(cases);
    for (quint32 seed = 1; seed <= (isFullRun() ? 12 : 1); ++seed) {
        cases.push_back({QString("random look %1").arg(seed), std::bind_front(randomShot, seed)});
    }
    for (const QString& variant : isFullRun() ? QStringList{"day", "night"} : QStringList()) {
        cases.push_back(
            {"a street by " + variant, std::bind_front(street, variant), realModel(tokyo), leastWithShadows});
    }
    const auto basic = std::bind_front(atRest, QString(), "basic");
    const auto onOwnImport = [](const Shot& shot, const QString& target) {
        Export made = exportOf(shot, target);
        made.files[target == "godot" ? "models/Mage.glb" : "model.glb"] = bytesOf(realModel(mage));
        return made;
    };
    cases.append_range(std::vector<EngineCase>{
        {"other nodes", otherNodesShot},
        {"groups and nodes of one's own", std::bind_front(groupsAndOwnNodesShot, engineSize)},
        {"paint and a keyed shape, posed", std::bind_front(paintedSample, engineSize)},
        {"an even rim, compositing, an eye and a ramp image", compositedShot},
        {"lines dim at night",
         [] { return atRest({}, "cel").set("key.intensity=0.1 hull.color=#ff8040 hull.from_surface=0 hull.width=8"); }},
        {"open sheets", openSheets},
        {"the meadow", std::bind_front(sampleInTheMeadow, engineSize)},
        {"position, time, a triplanar image and a brush", std::bind_front(placedAndBrushed, engineSize)},
        {"flattened, swaying and lined along open edges", flattenedAndSwaying, {}, leastWithShadows},
        {"painted ink width, at dusk", paintedInk},
        {"a hull far wider than the model", hullPastTheModel},
        {"two posed figures", std::bind_front(company, QString(), QString()), {}, leastWithShadows},
        {"shapell walks beside the mage", [] { return company(realModel(shapell), realModel(mage)); },
         realModel(shapell), leastWithShadows},
        variantCase("a variant is shown by one call", "night", "night", 0),
        variantCase("two variants are blended", "base", "dusk", 0.4),
        variantCase("variants bring a ground and switch a choice", "small", "large", 0.4,
                    std::bind_front(groundsAndChoices, "base")),
        variantCase("a variant takes the ground away", "base", "base", 0, std::bind_front(groundsAndChoices, "large")),
        {"lights by group, in bands and as a tint", toonLights},
        {"the world's shadow and not its own", inTheWorldsShadow},
        {"soft shadows",
         [] { return cutByTheGraph().set("surface.alpha_mode=opaque key.soft_shadows=true key.shadow_softness=0.15"); },
         {},
         leastWithShadows},
        {"shadows are cut by the graph", cutByTheGraph, {}, 0.92},
        {"a cutout hides eyes behind hair", cutoutLidBehindHair},
        {.name = "ink follows the game's sun and camera",
         .shot = thinnedInk,
         .leastColor = 0.99,
         .exported = underAGamesSunAndCamera},
        {.name = "materials fit the studio's own import",
         .shot = [] { return atRest(realModel(mage), "forward-toon").withoutLines(); },
         .model = realModel(mage),
         .exported = onOwnImport},
        plainMaterialsCase("post-darkness"),
        plainMaterialsCase("post-two-tone"),
        plainMaterialsCase("post-bands"),
        {.name = "an altered value is caught",
         .shot = basic,
         .exported = exportedAs([](Shot shot) { return shot.set("bands.threshold=0.6"); }),
         .caughtBy = &Parity::color},
        {.name = "a missing hull is caught",
         .shot = basic,
         .exported = exportedAs([](Shot shot) { return shot.withoutLines(); }),
         .caughtBy = &Parity::lines},
        {.name = "missing shadows are caught",
         .shot = std::bind_front(posedWithShadows, QString(), "basic"),
         .exported = exportedAs(withoutShadows),
         .caughtBy = &Parity::shadows},
        {.name = "missing bloom is caught",
         .shot = std::bind_front(atRest, QString(), "neon-night"),
         .exported = exportedAs([](const Shot& shot) { return bypassing(shot, "bloom"); }),
         .caughtBy = &Parity::effects}});
    return cases;
}

} // namespace celsmith
