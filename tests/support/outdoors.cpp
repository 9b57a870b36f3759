#include "tests/support/outdoors.h"

#include "core/base/files.h"
#include "core/import/import.h"
#include "core/look/edit/painting.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/staging.h"
#include "tests/support/test.h"

namespace celsmith {

Shot sampleInTheMeadow(QSize size) {
    Shot shot = framedShot({}, "basic", size);
    applyPreset(shot.look, builtInPreset(LookKind::Rig, "open-sky"), {});
    must(addModelWithLook(shot.look, must(loadLook(meadowLookPath))));
    shot.camera = {.eye = {1, 0.9, 3.4}, .target = {0.3, 0.8, 0}, .fov = 50};
    shot.look.time = 3;
    return shot.set("key.shadows=false").assemble();
}

Shot placedAndBrushed(QSize size) {
    const TextureSlot waves =
        paintedTexture([](glm::vec2 uv) { return QColor(int(160 + 90 * std::sin(6.283 * uv.x)), 200, 230); });
    Shot shot = framedShot({}, "basic", size).withoutLines().chain("ink");
    shot.add("triplanar").add("position").add("time").add("math").add("mix");
    shot.wire("position.y", "math.a").wire("time.wave", "math.b").wire("math.value", "mix.amount");
    shot.wire("model.color", "mix.a").wire("triplanar.color", "mix.b").wire("mix.color", "bands.color");
    shot.look.time = 0.1;
    return shot.set("key.shadows=false math.operation=multiply ink.width=8 ink.tool=brush ink.gaps=0.2 ink.offset=5 "
                    "triplanar.file=" +
                    writeScratch("ripples.png", encodePng(waves.image->pixels)));
}

void paintInkWidth(Shot& shot, const Strokes& strokes) {
    shot.look.find(must(paintNodeFor(shot.look, "toon", PaintUse::InkWidth)))->set("strokes", strokes);
}

} // namespace celsmith
