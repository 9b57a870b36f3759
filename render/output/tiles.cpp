#include "render/output/tiles.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/expansion.h"
#include "core/look/groups/retyping.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/presets.h"
#include "core/scene/shapes.h"
#include "core/shot/assembly.h"
#include "core/shot/model_setup.h"

namespace celsmith {
namespace {

/// Lines and patterns that are true to scale would vanish at this size.
Look withBolderMarks(Look look, double factor) {
    fitToOwnNodes(look);
    look = expandGroups(look).value_or(look);
    for (Node& node : look.nodes) {
        const bool isInMetres = node.gives(PortType::Hull) && node.get<QString>("unit") == "metres";
        for (const Port& port : node.type->inputs) {
            if (port.sizesMarks && !isInMetres) {
                node.setWithinRange(port.id, node.get<double>(port.id) * factor);
            }
        }
    }
    return look;
}

RenderJob surfaceJob(const Look& preset) {
    Look look = lookShowing(preset);
    setBackground(look, {0x6a, 0x6e, 0x76});
    return ballJob(withBolderMarks(look, preset.kind == LookKind::Outline ? 2 : 1), tileSide);
}

/// A figure from the waist up, or else the whole of the model.
RenderJob subjectJob(const Look& preset, const std::shared_ptr<const Scene>& subject, const Node& setup) {
    Look look =
        preset == builtInPreset(LookKind::Look, importedLookName) ? importedLook(*subject) : lookShowing(preset);
    for (const char* port : tileSetupPorts) {
        look.setup.set(port, setup.value(port));
    }
    const bool isFigure = checkMotion(*subject, {}).has_value();
    RenderJob job{withBolderMarks(look, 2.5), subject, {}, {.size = {tileSide, tileSide}, .samples = 4}};
    job.camera.orbit(15, isFigure ? 10 : 25);
    frameShown(job.camera, look, *subject, 1);
    if (isFigure) {
        job.camera.zoom(0.62);
        job.camera.pan({0, 0.24});
    }
    return job;
}

} // namespace

RenderJob ballJob(const Look& look, int side) {
    RenderJob job{withBolderMarks(look, 4), previewBall(), {.orthoHeight = 2.3}, {.size = {side, side}, .samples = 4}};
    for (Node& node : job.look.nodes) {
        if (node.gives(PortType::Light) && node.values.contains("shadows")) {
            node.values.insert({{"shadows", false}, {"azimuth", -58.0}, {"elevation", 32.0}});
        }
    }
    return job;
}

RenderJob tileJob(const Look& preset, const std::shared_ptr<const Scene>& subject, const Node& setup) {
    return isOfSurface(preset) ? surfaceJob(preset) : subjectJob(preset, subject, setup);
}

QString builtInTileName(const Preset& preset) {
    return QString("%1-%2.webp").arg(lookKindNames()[qsizetype(preset.contents.kind)], preset.name);
}

} // namespace celsmith
