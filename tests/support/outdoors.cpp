#include "tests/support/outdoors.h"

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

void paintInkWidth(Shot& shot, const Strokes& strokes) {
    shot.look.find(must(paintNodeFor(shot.look, "toon", PaintUse::InkWidth)))->set("strokes", strokes);
}

} // namespace celsmith
