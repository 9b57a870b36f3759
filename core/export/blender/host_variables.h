#pragma once

#include "core/compile/host/host.h"
#include "core/export/blender/library.h"

namespace celsmith::blender {

/// A node that resources/export/blender/celsmith_look/sources.py makes. `of` is the number of a light or a model.
Graph::Node sourceNode(const QString& name, size_t of = 0);

/// The variables that host.json supplies in one stage, as the outputs of a group.
///
/// A supply there is portable code, or `@SOURCE.OUTPUT` and the variables that go into that source, or
/// `@attribute.NAME`.
class HostVariables {
public:
    /// `given` has what the supplies read and host.json lacks, and `outer` the stage that this one lies in.
    HostVariables(Library& library, const QString& title, ShaderStage stage, size_t of = 0,
                  QMap<QString, Operand> given = {}, HostVariables* outer = nullptr);

    bool has(const QString& name) const { return findSupply(m_supplies, name) != nullptr; }
    Operand read(Graph& reader, const QString& name);

private:
    Operand valueOf(const QString& name);
    Operand printSource(const Host::Supply& supply, Type type);
    Operand printCode(const Host::Supply& supply);

    Library& m_library;
    Library::OpenGroup& m_group;
    const std::vector<Host::Supply>& m_supplies;
    size_t m_of;
    QMap<QString, Operand> m_values;
    HostVariables* m_outer;
};

} // namespace celsmith::blender
