#include "core/export/blender/library.h"

namespace celsmith::blender {
namespace {

QString typeOfTree(Tree tree) {
    return std::array{"ShaderNodeTree", "GeometryNodeTree", "CompositorNodeTree"}[size_t(tree)];
}

Json printGroup(Tree tree, const QString& name, const QString& help, const Graph& graph) {
    // All kinds share one set of names in a file.
    const QString suffix = std::array{"", " (geometry)", " (compositor)"}[size_t(tree)];
    Json group{{"name", name + suffix}, {"type", typeOfTree(tree)}, {"help", help}};
    group.update(graph.print());
    return group;
}

} // namespace

const NodeType* Library::ownerOf(const QString& function) const {
    const auto found =
        std::ranges::find_if(m_types, [&](const NodeType* type) { return type->functionNames().contains(function); });
    return found == m_types.end() ? nullptr : *found;
}

QString Library::newKey(const QString& name) {
    return typeOfTree(m_tree) + '/' + m_keys.take(name);
}

QString Library::add(const QString& name, const QString& help, const Graph& graph) {
    const Json group = printGroup(m_tree, name, help, graph);
    QString& key = m_keysByContent[group.dump()];
    if (key.isEmpty()) {
        key = newKey(name);
        m_groups[key] = group;
    }
    return key;
}

Library::OpenGroup& Library::open(const QString& name, const QString& help) {
    if (!m_open.contains(name)) {
        m_open.emplace(name, OpenGroup{newKey(name), name, help});
    }
    return m_open.at(name);
}

Operand Library::OpenGroup::read(Graph& reader, const QString& id, const Operand& value, const Json& socket) {
    if (!outputs.contains(id)) {
        outputs[id] = addOutputs(graph, value, socket);
    }
    return Operand::ofGroup(value.type, reader.add(groupNode(key)), outputs[id]);
}

void Library::print(Json& groups) const {
    for (const auto& [key, group] : m_groups) {
        groups[key.toStdString()] = group;
    }
    for (const OpenGroup& group : m_open | std::views::values) {
        groups[group.key.toStdString()] = printGroup(m_tree, group.name, group.help, group.graph);
    }
}

} // namespace celsmith::blender
