#pragma once

#include "core/compile/plan.h"
#include "core/compile/rig.h"

#include <QHash>

namespace celsmith {

/// The GLSL of the stages of one pipeline, and the names of what they bind, in the order of their slots.
struct ProgramSource {
    QString vertex;
    QString fragment;
    QString compute; ///< A faster way to the same result, for a device that can run it; or empty.
    QStringList liveValues;
    QStringList constants;
    QStringList samplers;
};

/// All that the shaders of a mesh pass depend on, besides its programs.
struct MeshSetting {
    QStringList buffers; ///< None for a pass that draws only depth.
    bool deforms = false;
    bool takesShadows = true;
    bool takesOwnShadow = true;
    std::vector<Light> lights; ///< Only their kinds count, and whether they cast shadows, hard or soft.

    QString key() const;
};

ProgramSource meshSource(const Program& vertex, const Program& pixel, const Bindings& bindings,
                         const MeshSetting& setting);
ProgramSource chainSource(const Program& program, const Bindings& bindings);
/// The picture takes the first texture binding, before the background's own.
ProgramSource displaySource(const Program& background, const Bindings& bindings);
/// A fragment shader in shaders/passes that holds no program.
ProgramSource plainSource(const QString& file);

} // namespace celsmith
