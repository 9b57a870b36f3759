#include "ui/commands/node_commands.h"

#include "core/compile/light_editing.h"
#include "core/compile/rig.h"
#include "core/look/edit/clipboard.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/groups.h"
#include "core/look/layout.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/presets.h"
#include "ui/controls/search_popup.h"
#include "ui/controls/theme.h"

#include <QClipboard>
#include <QCoreApplication>
#include <QGuiApplication>

namespace celsmith {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("NodeCommands", text);
}

std::vector<const Port*> portsThatFit(const Look& look, const LooseEnd& end, const NodeType& type) {
    // It may have gone while a menu was open, as its node was read again.
    const Node* owner = look.find(end.socket.node);
    const Port* held = !owner         ? nullptr
                       : end.isOutput ? owner->type->output(end.socket.port)
                                      : owner->type->input(end.socket.port);
    if (!held) {
        return {};
    }
    const Port* shown = end.isOutput && owner->type->group ? owner->type->group->input(held->id) : nullptr;
    std::vector<const Port*> ports;
    for (const Port& port : end.isOutput ? type.inputs : type.outputs) {
        if (held->id == newSocketId ? canBeShown(port)
                                    : port.id == newSocketId || (port.hasSocket && canFeed(held->type, port.type)) ||
                                          (shown && canStandFor(*shown, port))) {
            ports.push_back(&port);
        }
    }
    std::ranges::stable_partition(
        ports, [&](const Port* port) { return port->type == held->type || held->id == newSocketId; });
    return ports;
}

Result<> join(Look& look, const LooseEnd& end, const Socket& other) {
    const Wire wire = end.isOutput ? Wire{end.socket, other} : Wire{other, end.socket};
    if (end.replaces && *end.replaces != wire) {
        std::erase(look.wires, *end.replaces);
    }
    return wire.from.port == newSocketId ? showInput(look, wire.to)
           : wire.to.port == newSocketId ? showOutput(look, wire.from)
                                         : connect(look, wire);
}

/// A light, a hull and the like have one place to go, so they are wired there if it is free.
void wireToItsPlace(Look& look, const QString& id) {
    const Node& node = *look.find(id);
    if (isGroupCanvas(node.material) || node.type->outputs.empty()) {
        return;
    }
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

void add(Document& document, const NodeChoice& choice, QPoint position, const std::optional<LooseEnd>& end) {
    QString id;
    document.tryEdit(tr("Add %1").arg(choice.label), [&](Look& look) -> Result<> {
        if (choice.type->gives(PortType::Material)) {
            id = addMaterialLike(look, "material", document.currentMaterial());
            look.find(id)->position = position;
            moveClear(look, id);
            return {};
        }
        id = choice.saved ? addGroupPreset(look, *choice.saved, document.canvas(), position)
                          : addNode(look, *choice.type, document.canvas(), position);
        moveClear(look, id);
        if (end) {
            const auto ports = portsThatFit(look, *end, *choice.type);
            return ports.empty() ? Result<>() : join(look, *end, {id, ports.front()->id});
        }
        wireToItsPlace(look, id);
        return {};
    });
    document.select(document.canvas(), {id});
}

bool fitsOpenCanvas(const Document& document, const NodeType& type) {
    const QString& canvas = document.canvas();
    return type.inMaterial == isMaterialCanvas(document.look(), canvas) &&
           (!isGroupCanvas(canvas) ||
            (fitsInGroup(type) && type.id != canvas && !document.canvasesAbove().contains(type.id)));
}

} // namespace

std::vector<NodeChoice> nodeChoices(const Document& document) {
    std::vector<NodeChoice> choices;
    std::vector<const NodeType*> types = installedNodeTypes();
    types.append_range(groupsIn(document.look()));
    for (const NodeType* type : types) {
        if (!type->isRoot) {
            choices.push_back({type, type->label, type->category});
        }
    }
    for (const Preset& preset : document.savedGroups()) {
        choices.push_back({groupOfPreset(preset.contents)->type, QString(preset.name).replace('_', ' '), tr("Library"),
                           std::make_shared<const Look>(preset.contents)});
    }
    return choices;
}

void offerNodes(Document& document, QWidget* host, QPoint screenPoint, QPoint position,
                const std::optional<LooseEnd>& end) {
    std::vector<SearchPopup::Entry> entries;
    for (const NodeChoice& choice : nodeChoices(document)) {
        const NodeType& type = *choice.type;
        if (fitsOpenCanvas(document, type) && (!end || !portsThatFit(document.look(), *end, type).empty())) {
            QPixmap chip(8, 16);
            chip.fill(theme::categoryColor(type.category).lighter(140));
            entries.push_back({chip, choice.label, choice.source, type.help,
                               [&document, choice, position, end] { add(document, choice, position, end); }});
        }
    }
    std::ranges::stable_sort(entries, {}, &SearchPopup::Entry::aside);
    (new SearchPopup(entries, tr("Add a node…"), host))->showAt(screenPoint);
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
            menu->addAction(menuText(choice->label), host, [land, choice] { land(choice->id); });
        }
        menu->popup(QCursor::pos());
    }
}

void addLight(Document& document, const QString& typeId) {
    QPoint position = document.look().root()->position - QPoint(2 * nodeColumnWidth, 0);
    for (const Node* light : rigLights(document.look())) {
        position = {light->position.x(),
                    std::max(position.y(), light->position.y() + heightOf(document.look(), *light))};
    }
    document.select({});
    add(document, {&nodeType(typeId), nodeType(typeId).label}, position, {});
}

void addLampAt(Document& document, const Hit& hit) {
    const size_t before = document.look().nodes.size();
    document.undoStack().beginMacro(tr("Add a Lamp"));
    addLight(document, "point");
    if (document.look().nodes.size() > before) {
        document.edit({}, [&](Look& look) {
            Node& lamp = *look.find(document.selection().first());
            lamp.values.insert({{"stands", QString("in_the_world")}, {"distance", 0.1}});
            lamp.setWithinRange("offset", glm::dvec3(hit.position));
            LightEditor(look, lamp.id, {}, document.camera()).shineFrom(hit.normal);
        });
    }
    document.undoStack().endMacro();
}

void addToItsCanvas(Document& document, const NodeChoice& choice) {
    const QString canvas = fitsOpenCanvas(document, *choice.type) ? document.canvas()
                           : choice.type->inMaterial              ? document.currentMaterial()
                                                                  : QString();
    if (choice.type->inMaterial && canvas.isEmpty()) {
        emit document.refused(tr("Select a material for this node first"));
        return;
    }
    document.select(canvas);
    add(document, choice, placeForNewNode(document.look(), canvas), {});
}

void copySelection(Document& document) {
    QGuiApplication::clipboard()->setText(copyAsText(document.look(), document.selection()));
}

void paste(Document& document, QPoint position) {
    QStringList pasted;
    const auto change = [&](Look& look) {
        return pasteText(look, QGuiApplication::clipboard()->text(), document.canvas(), position)
            .transform([&](const QStringList& ids) { pasted = ids; });
    };
    if (document.tryEdit(tr("Paste"), change)) {
        document.select(document.canvas(), pasted);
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
