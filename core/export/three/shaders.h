#pragma once

#include "core/base/text.h"
#include "core/compile/host/shader_writer.h"
#include "core/compile/programs/screen_plan.h"

namespace celsmith::three {

/// The shaders of one export, with each distinct source once. Each function gives the names that they are kept under.
class Shaders {
public:
    /// The vertex shader and the fragment shader. A program with no `shown` draws only depth.
    QStringList addMesh(const QString& name, const Program& vertex, const Program& pixel, const Bindings& bindings,
                        bool takesOwnShadow);
    QString addScreenPass(const ScreenPassPlan& pass);
    /// One that holds no program, such as `gather.frag`.
    QString addPlain(const QString& file, bool takesOutFog = false);
    QString addBackground(const Program& program, const Bindings& bindings);

    /// As a JavaScript module.
    QByteArray print() const;

private:
    QString add(const QString& wanted, ShaderWriter& writer, const QString& file);

    QMap<QString, QString> m_sources;
    UniqueNames m_names;
};

} // namespace celsmith::three
