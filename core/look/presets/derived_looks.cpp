#include "core/look/presets/derived_looks.h"

#include "core/look/edit/editing.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"

namespace celsmith {

Look asImported(const Look& look) {
    Look imported = look;
    unwire(imported, {look.root()->id, "materials"});
    unwire(imported, {look.root()->id, "image"});
    return imported;
}

Look lookShowing(const Look& preset) {
    Look look = builtInPreset(LookKind::Look, isOfSurface(preset) ? "basic" : defaultLookName);
    look.variants.clear();
    const QString material = look.materials().front()->id;
    if (preset.kind == LookKind::Material) {
        applyPreset(look, builtInPreset(LookKind::Outline, "none"), material);
    }
    if (preset.kind != LookKind::Look && !isOfSurface(preset)) {
        // Nothing lights a background, so a bright one would hide what a rig does.
        setBackground(look, {0x50, 0x54, 0x5c});
    }
    applyPreset(look, preset, material);
    return look;
}

Look showingImage(const Look& look, const QString& path) {
    Look shown;
    shown.setup = look.setup;
    shown.otherModels = look.otherModels;
    for (const ModelSetup* model : look.models()) {
        shown.findModel(model->name())->setup.set("visible", false);
    }
    addNode(shown, "output");
    setBackground(shown, {0x1b, 0x1b, 0x1b});
    shown.find("background")->values.insert({{"file", path}, {"whole", true}});
    return shown;
}

Look withOnlyMaterial(Look look, const QString& material) {
    const QString output = look.root()->id;
    for (const char* input : {"materials", "ground", "image"}) {
        unwire(look, {output, input});
    }
    look.wires.push_back({{material, "material"}, {output, "materials"}});
    look.find(material)->bypassed = false;
    setNodeValue(look, {material, "catch_all"}, true);
    setNodeValue(look, {material, "within"}, Parts());
    static_cast<ModelSetup&>(look) = {};
    look.otherModels.clear();
    return look;
}

} // namespace celsmith
