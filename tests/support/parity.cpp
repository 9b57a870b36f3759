#include "tests/support/parity.h"

#include "core/export/targets.h"
#include "core/files.h"
#include "core/look/library.h"
#include "core/look/parts.h"
#include "core/look/presets.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

QImage lineMask(const Pictures& pictures) {
    const auto& [lined, bare] = pictures;
    QImage mask(lined.size(), QImage::Format_RGB32);
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            mask.setPixel(x, y, difference(lined.pixel(x, y), bare.pixel(x, y)) > 4 ? 0xff000000 : 0xffffffff);
        }
    }
    return mask;
}

} // namespace

Export exportOf(const Shot& shot, const QString& target) {
    ImageCache images;
    return must(exportTargets()[target].make({must(stageLook(shot.look, shot.scene, images)), shot.camera,
                                              shot.options.size, "test", painterOf(testRenderer())}));
}

Parity::Parity(const Shot& shot, const Pictures& theirs, const QString& label) {
    const Pictures ours{shot.render(), Shot(shot).withoutLines().render()};
    keepPicture(ours.lined, label + " ours");
    keepPicture(theirs.lined, label + " theirs");
    color = shareAlike(ours.lined, theirs.lined);
    const QImage ourLines = lineMask(ours);
    const QImage theirLines = lineMask(theirs);
    const bool hasLines = countPixels(ourLines, isBlack) + countPixels(theirLines, isBlack) > 0;
    lines = hasLines ? std::min(shareWithinAPixel(ourLines, theirLines), shareWithinAPixel(theirLines, ourLines)) : 1;
    qInfo("%s: %.2f%% of pixels, %.2f%% of lines", qPrintable(label), color * 100, lines * 100);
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

void addParityRows() {
    QTest::addColumn<QString>("model");
    QTest::addColumn<QString>("look");
    for (const auto& [name, model] :
         {std::pair("sample", QString()), {"mage", realModel(mage)}, {"shapell", realModel(shapell)}}) {
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look && (model.isEmpty() || QFile::exists(model))) {
                QTest::addRow("%s/%s", name, qPrintable(preset.name)) << model << preset.name;
            }
        }
    }
}

std::vector<ParityCase> parityCases() {
    QFETCH(QString, model);
    QFETCH(QString, look);
    Shot whole = framedShot(model, look, {720, 720}).set("key.shadows=false");
    Shot rest = whole;
    for (Node& node : rest.look.nodes) {
        node.bypassed |= node.is("occlusion") || node.is("bloom");
    }
    Shot moved = Shot(rest).set("key.shadows=true");
    moved.camera.orbit(-60, 10);
    moved.look.clip = moved.scene->clip("Cheer") ? "Cheer" : "";
    moved.look.time = 0.6;
    moved.look.blendShapes = {{"A", 1}};
    std::vector<ParityCase> cases{{"at rest", rest, 0.97}, {"posed, with shadows", moved, 0.92}};
    if (whole.look != rest.look) {
        cases.push_back({"whole", whole, 0});
    }
    return cases;
}

} // namespace celsmith
