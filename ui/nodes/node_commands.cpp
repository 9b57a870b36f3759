#include "ui/nodes/node_commands.h"

#include "core/look/editing.h"
#include "core/look/presets.h"
#include "ui/nodes/node_search.h"

#include <QCoreApplication>

namespace celsmith {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("NodeCommands", text);
}

std::vector<const Port*> portsThatFit(const Look& look, const LooseEnd& end, const NodeType& type) {
    const NodeType& owner = *look.find(end.socket.node)->type;
    const PortType wanted = (end.isOutput ? owner.output(end.socket.port) : owner.input(end.socket.port))->type;
    std::vector<const Port*> ports;
    for (const Port& port : end.isOutput ? type.inputs : type.outputs) {
        if (port.hasSocket && canFeed(wanted, port.type)) {
            ports.push_back(&port);
        }
    }
    std::ranges::stable_partition(ports, [&](const Port* port) { return port->type == wanted; });
    return ports;
}

Result<> join(Look& look, const LooseEnd& end, const Socket& other) {
    if (end.replaces && *end.replaces != Wire{end.socket, other}) {
        std::erase(look.wires, *end.replaces);
    }
    return connect(look, end.isOutput ? Wire{end.socket, other} : Wire{other, end.socket});
}

/// A light, a hull and the like have one place to go, so they are wired there if it is free.
void wireToItsPlace(Look& look, const QString& id) {
    const Node& node = *look.find(id);
    if (node.type->order >= 0) {
        insertIntoChain(look, id);
        return;
    }
    const Port& output = node.type->outputs.front();
    for (const QString& feeding : look.upstream(look.root(node.material)->id)) {
        for (const Port& input : look.find(feeding)->type->inputs) {
            if (!output.holdsValue() && input.type == output.type &&
                (input.takesMany || look.sources({feeding, input.id}).empty())) {
                look.wires.push_back({{id, output.id}, {feeding, input.id}});
                return;
            }
        }
    }
}

void add(Document& document, const QString& typeId, QPoint position, const std::optional<LooseEnd>& end) {
    QString id;
    document.tryEdit(tr("Add %1").arg(nodeType(typeId).label), [&](Look& look) -> Result<> {
        if (typeId == "material") {
            id = addMaterialLike(look, "material", document.currentMaterial());
            look.find(id)->position = position;
            return {};
        }
        id = addNode(look, typeId, document.canvas(), position);
        if (end) {
            return join(look, *end, {id, portsThatFit(look, *end, nodeType(typeId)).front()->id});
        }
        wireToItsPlace(look, id);
        return {};
    });
    document.select(document.canvas(), {id});
}

} // namespace

void offerNodes(Document& document, QWidget* host, QPoint screenPoint, QPoint position,
                const std::optional<LooseEnd>& end) {
    std::vector<const NodeType*> types;
    for (const NodeType& type : nodeCatalog()) {
        if (!type.isRoot && type.inMaterial != document.canvas().isEmpty() &&
            (!end || !portsThatFit(document.look(), *end, type).empty())) {
            types.push_back(&type);
        }
    }
    auto* search = new NodeSearch(types, host);
    QObject::connect(search, &NodeSearch::chosen, host,
                     [&document, position, end](const QString& typeId) { add(document, typeId, position, end); });
    search->showAt(screenPoint);
}

void landWire(Document& document, QWidget* host, const LooseEnd& end, const QString& node, const QString& port) {
    const auto land = [&document, end, node](const QString& id) {
        document.tryEdit(tr("Connect"), [&](Look& look) { return join(look, end, {node, id}); });
    };
    const auto ports = portsThatFit(document.look(), end, *document.look().find(node)->type);
    if (!port.isEmpty() || ports.size() == 1) {
        land(port.isEmpty() ? ports.front()->id : port);
    } else if (ports.empty()) {
        emit document.refused(tr("%1 has no socket that fits %2").arg(node, end.socket.text()));
    } else {
        QMenu* menu = transientMenu(host);
        for (const Port* choice : ports) {
            menu->addAction(choice->label, host, [land, choice] { land(choice->id); });
        }
        menu->popup(QCursor::pos());
    }
}

void deleteSelection(Document& document) {
    document.edit(tr("Delete"), [ids = document.selection()](Look& look) { removeNodes(look, ids); });
}

void duplicateSelection(Document& document) {
    QStringList copies;
    if (document.edit(tr("Duplicate"), [&](Look& look) { copies = duplicateNodes(look, document.selection()); })) {
        document.select(document.canvas(), copies);
    }
}

void toggleBypass(Document& document, const QStringList& ids) {
    document.edit(tr("Bypass"), [&](Look& look) {
        const bool anyActive = std::ranges::any_of(
            ids, [&](const QString& id) { return !look.find(id)->bypassed && !look.find(id)->type->isRoot; });
        for (const QString& id : ids) {
            look.find(id)->bypassed = anyActive && !look.find(id)->type->isRoot;
        }
    });
}

} // namespace celsmith
