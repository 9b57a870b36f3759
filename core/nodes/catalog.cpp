#include "core/nodes/catalog.h"

#include "core/base/files.h"
#include "core/nodes/descriptor.h"
#include "core/nodes/own_nodes.h"

#include <QDir>

#include <algorithm>

namespace celsmith {
namespace {

const Port* findPort(const std::vector<Port>& ports, const QString& id) {
    const auto found = std::ranges::find(ports, id, &Port::id);
    return found == ports.end() ? nullptr : &*found;
}

} // namespace

const Port* NodeType::input(const QString& portId) const {
    return findPort(inputs, portId);
}

const Port* NodeType::output(const QString& portId) const {
    return findPort(outputs, portId);
}

const Port* NodeType::inputForArgument(const QString& name) const {
    const auto found = std::ranges::find(inputs, name, &Port::argument);
    return found == inputs.end() ? nullptr : &*found;
}

const Port* NodeType::passedThrough(const Port& output) const {
    const bool passes = !inputs.empty() && &output == &outputs.front() && inputs.front().hasSocket &&
                        inputs.front().type == output.type;
    return passes ? &inputs.front() : nullptr;
}

QStringList NodeType::valueIds() const {
    QStringList ids;
    for (const Port& port : inputs) {
        if (port.holdsValue()) {
            ids << port.id;
        }
    }
    return ids;
}

QStringList NodeType::functionNames() const {
    QStringList names = functions.values();
    for (const Port& port : outputs) {
        names << port.function;
    }
    for (const Lookup& lookup : lookups) {
        names << lookup.at;
    }
    for (const NodePass& pass : passes) {
        names << pass.function << pass.sumOf << pass.sumReach;
    }
    names.removeAll(QString());
    return names;
}

Result<NodeCatalog> NodeCatalog::read(const QMap<QString, Json>& descriptors) {
    NodeCatalog catalog;
    for (const auto& [id, json] : descriptors.asKeyValueRange()) {
        const auto type = readDescriptor(id, json);
        if (!type) {
            return failure(QString("%1.json: %2").arg(id, type.error().message));
        }
        catalog.m_types.insert(id, *type);
    }
    return catalog;
}

QMap<QString, Json> NodeCatalog::builtInDescriptors() {
    QMap<QString, Json> descriptors;
    for (const QFileInfo& file : QDir(":/resources/nodes").entryInfoList({"*.json"})) {
        descriptors[file.baseName()] = builtInJson("resources/nodes/" + file.fileName());
    }
    return descriptors;
}

const NodeType& NodeCatalog::operator[](const QString& id) const {
    const auto found = m_types.constFind(id);
    if (found == m_types.constEnd()) {
        qFatal("No node type is called %s", qPrintable(id));
    }
    return *found;
}

const NodeType& NodeCatalog::firstWith(Trait trait) const {
    return first([trait](const NodeType& type) { return type.has(trait); });
}

const NodeType& NodeCatalog::firstGiving(PortType type) const {
    return first([type](const NodeType& giver) { return giver.gives(type); });
}

const NodeType& NodeCatalog::first(const std::function<bool(const NodeType&)>& fits) const {
    const auto found = std::ranges::find_if(m_types, fits);
    if (found == m_types.end()) {
        qFatal("The catalog lacks a node type that the program relies on");
    }
    return *found;
}

const NodeCatalog& nodeCatalog() {
    static const NodeCatalog catalog = orAbort(NodeCatalog::read(NodeCatalog::builtInDescriptors()));
    return catalog;
}

const NodeType& nodeType(const QString& id) {
    const NodeType* own = id.startsWith(ownTypePrefix) ? ownNodes().types.value(id) : nullptr;
    return own ? *own : nodeCatalog()[id];
}

} // namespace celsmith
