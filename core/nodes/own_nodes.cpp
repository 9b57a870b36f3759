#include "core/nodes/own_nodes.h"

#include <QMutex>

namespace celsmith {
namespace {

struct Installed {
    QMutex mutex;
    OwnNodes nodes;
};

Installed& installed() {
    static Installed present;
    return present;
}

} // namespace

QString OwnNodes::withoutFolders(QString message) const {
    // A folder comes before those within it.
    std::for_each(paths.rbegin(), paths.rend(), [&](const QString& path) { message.remove(QString(path + '/')); });
    return message;
}

OwnNodes ownNodes() {
    const QMutexLocker lock(&installed().mutex);
    return installed().nodes;
}

void setOwnNodes(const OwnNodes& nodes) {
    const QMutexLocker lock(&installed().mutex);
    installed().nodes = nodes;
}

std::vector<const NodeType*> installedNodeTypes() {
    std::vector<const NodeType*> types;
    for (const NodeType& type : nodeCatalog()) {
        types.push_back(&type);
    }
    types.append_range(ownNodes().types.values());
    return types;
}

QString faultOf(const NodeType& type) {
    QString fault = type.origin == Origin::BuiltIn ? QString() : ownNodes().faults.value(type.id);
    if (type.origin != Origin::Missing) {
        return fault;
    }
    return fault.isEmpty() ? QString("the node \"%1\" is missing; put %1.node.json and %1.glsl among your presets")
                                 .arg(ownNodeName(type.id))
                           : QString("the node \"%1\" cannot be read: %2").arg(ownNodeName(type.id), fault);
}

} // namespace celsmith
