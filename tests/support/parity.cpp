#include "tests/support/parity.h"

#include "core/base/files.h"
#include "core/export/targets.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

namespace celsmith {

Export exportOf(const Shot& shot, const QString& target) {
    ImageCache images;
    return must(exportTargets()[target].make({must(compileLook(shot.look, shot.scene, images)),
                                              shot.camera,
                                              shot.options.size,
                                              "test",
                                              painterOf(testRenderer()),
                                              {},
                                              true}));
}

void addGodotScript(Export& made, const QByteArray& script) {
    made.files["game.gd"] = script;
    QByteArray& scene = made.files["main.tscn"];
    scene.insert(scene.indexOf("[ext_resource"), "[ext_resource type=\"Script\" path=\"game.gd\" id=\"game\"]\n");
    scene += "\n[node name=\"Game\" type=\"Node3D\" parent=\".\"]\nscript = ExtResource(\"game\")\n";
}

Shot otherNodesShot() {
    const TextureSlot waves =
        paintedTexture([](glm::vec2 uv) { return QColor(int(100 + 60 * uv.x), int(150 - 50 * uv.y), 230); });
    const QString file = writeScratch("waves.png", encodePng(waves.image->pixels));
    Shot shot = framedShot({}, "basic", {720, 720});
    QString previous = "model.color";
    for (const auto& [type, input] : {std::pair("color_adjust", "color"),
                                      {"flatten", "color"},
                                      {"color_key", "color"},
                                      {"top_coat", "color"},
                                      {"mix", "a"},
                                      {"ramp", "color"},
                                      {"matcap", "surface"},
                                      {"emission", "surface"},
                                      {"halftone", "surface"},
                                      {"hatching", "surface"},
                                      {"screentone", "surface"}}) {
        shot.add(type).wire(previous, QString(type) + '.' + input);
        previous = QString(type) + ".color";
    }
    shot.wire(previous, "surface.color");
    for (const char* type : {"vertex_color", "math", "remap", "color_ramp", "image", "noise", "normal_map"}) {
        shot.add(type);
    }
    shot.wire("vertex_color.value", "math.a")
        .wire("math.value", "remap.value")
        .wire("remap.value", "color_ramp.value")
        .wire("color_ramp.color", "mix.b");
    shot.wire("image.color", "emission.color")
        .wire("noise.offset", "ramp.push")
        .wire("normal_map.normal", "surface.normal");
    shot.addLight("spot", "lamp").addLight("ambient", "air").chain("post_cel").chain("fog");
    shot.set(QString("image.file=%1 matcap.file=%1 normal_map.file=%1 background.file=%1").arg(file));
    shot.set("color_adjust.hue=40 mix.mode=multiply matcap.mode=multiply emission.strength=0.05 halftone.spacing=30 "
             "halftone.tone=0.8 "
             "hatching.space=object hatching.spacing=40 screentone.pattern=grain screentone.tone=0.6 key.intensity=0.6 "
             "key.fixed_to=camera "
             "key.shadows=false lamp.color=#ff9040 lamp.azimuth=-50 lamp.shadows=false post_cel.mask=only_these");
    shot.look.find("post_cel")->values["objects"] =
        Parts{{shot.scene->materials[shot.scene->instances.front().mesh->material].name}};
    shot.camera.orthoHeight = shot.scene->bounds.size().y * 0.8;
    return shot;
}

GameCase gameCase() {
    const auto shotOf = [](std::vector<Piece> pieces) {
        pieces.insert(pieces.begin(), {sphereMesh(), placed({}), white, "face"});
        Shot shot = Shot(riggedSceneOf(pieces))
                        .add("face_shadow")
                        .wire("face_shadow.push", "bands.push")
                        .chain("grade")
                        .set("key.shadows=false key.azimuth=-60");
        shot.camera = {{0, 0, 6}};
        shot.options.size = {720, 720};
        return shot;
    };
    Shot expected = shotOf({{cardMesh(), placed({0.5, 0.5, 2}, glm::vec3(0.3f)), {.baseColor = {1, 0, 0, 1}}, "card"}})
                        .set("key.azimuth=90 key.elevation=0");
    const QString card = addMaterialLike(expected.look, "card", {});
    applyPreset(expected.look, builtInPreset(LookKind::Material, "flat"), card);
    assignPart(expected.look, {"card"}, card);
    expected.look.clip = "turn";
    expected.look.time = 0.5;
    return {shotOf({}), expected};
}

} // namespace celsmith
