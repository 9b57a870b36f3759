#include "core/look/groups/groups.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/io/interface_json.h"
#include "core/look/io/reading.h"

#include <QCoreApplication>

namespace celsmith {
namespace {

Port newSocket(const NodeType& group) {
    return {.id = newSocketId,
            .label = QCoreApplication::translate("Groups", "New…"),
            .help = QCoreApplication::translate("Groups", "Wire this to give the group another socket."),
            .type = group.inMaterial ? PortType::Normal : PortType::Image,
            .hasSocket = true};
}

NodeType endOf(const NodeType& group, Origin origin) {
    const bool isStart = origin == Origin::GroupInputs;
    return {.id = isStart ? groupInputsId : groupOutputsId,
            .label = QCoreApplication::translate("Groups", isStart ? "Group Inputs" : "Group Outputs"),
            .category = "Output",
            .help =
                QCoreApplication::translate("Groups", isStart ? "What the group is given." : "What the group gives."),
            .inMaterial = group.inMaterial,
            .isRoot = true,
            .origin = origin,
            .group = &group};
}

Result<> checkNesting(const QMultiHash<QString, const Node*>& usersOn, const QStringList& path,
                      QSet<QString>& cleared) {
    for (const Node* user : usersOn.values(path.last())) {
        const QString& inner = user->type->id;
        if (path.contains(inner)) {
            return failure(
                {QString("the group %1 would hold itself").arg(canvasName(inner)), Error::Kind::Wiring, user->id});
        }
        if (path.size() >= deepestGroups) {
            return failure({QString("groups nest at most %1 deep").arg(deepestGroups), Error::Kind::Limit, user->id});
        }
        if (!cleared.contains(inner)) {
            if (auto fits = checkNesting(usersOn, path + QStringList(inner), cleared); !fits) {
                return fits;
            }
            cleared << inner;
        }
    }
    return {};
}

} // namespace

Result<const NodeType*> groupType(const NodeType& wanted) try {
    if (!checkNodeId(canvasName(wanted.id)) || wanted.id.count(':') != 1) {
        return failure("a group's name is 1 to 64 letters, digits, \"_\" or \"-\"");
    }
    // As it would be read from a file, so that saving changes nothing.
    NodeType type = readInterface(interfaceToJson(wanted));
    type.id = wanted.id;
    type.label = canvasName(wanted.id).replace('_', ' ');
    type.category = "Group";
    type.origin = Origin::Group;
    return keptType(type);
} catch (const reading::Fault& fault) {
    return failure(fault.cause);
}

const NodeType* inputsTypeOf(const NodeType& group) {
    NodeType type = endOf(group, Origin::GroupInputs);
    for (const Port& port : group.inputs) {
        type.outputs.push_back(
            {.id = port.id, .label = port.label, .help = port.help, .type = port.type, .hasSocket = true});
    }
    type.outputs.push_back(newSocket(group));
    return keptType(type);
}

const NodeType* outputsTypeOf(const NodeType& group) {
    NodeType type = endOf(group, Origin::GroupOutputs);
    for (Port port : group.outputs) {
        port.initial = port.type == PortType::Color ? Value(Color()) : Value(0.0);
        port.onNode = true;
        type.inputs.push_back(port);
    }
    type.inputs.push_back(newSocket(group));
    return keptType(type);
}

const NodeType* groupOn(const Look& look, const QString& canvas) {
    const Node* outputs = isGroupCanvas(canvas) ? look.root(canvas) : nullptr;
    return outputs ? outputs->type->group : nullptr;
}

const Node* groupInputsOn(const Look& look, const QString& canvas) {
    const auto found = std::ranges::find_if(look.nodes, [&](const Node& node) {
        return node.type->origin == Origin::GroupInputs && node.material == canvas;
    });
    return found == look.nodes.end() ? nullptr : &*found;
}

std::vector<const NodeType*> groupsIn(const Look& look) {
    std::vector<const NodeType*> groups;
    for (const Node& node : look.nodes) {
        if (node.type->origin == Origin::GroupOutputs) {
            groups.push_back(node.type->group);
        }
    }
    return groups;
}

std::vector<const Node*> usersOf(const Look& look, const QString& canvas) {
    std::vector<const Node*> users;
    for (const Node& node : look.nodes) {
        if (node.isGroup() && node.type->id == canvas) {
            users.push_back(&node);
        }
    }
    return users;
}

QStringList canvasesAbove(const Look& look, const QString& canvas) {
    QStringList above;
    for (auto users = usersOf(look, canvas); !users.empty() && above.size() <= deepestGroups;
         users = usersOf(look, above.first())) {
        above.prepend(users.front()->material);
    }
    return above;
}

bool isMaterialCanvas(const Look& look, const QString& canvas) {
    const NodeType* group = groupOn(look, canvas);
    return group ? group->inMaterial : !canvas.isEmpty();
}

void forEachNode(const Look& look, const std::function<void(const Node&)>& visit) {
    std::ranges::for_each(look.nodes, visit);
    for (const Variant& variant : look.variants) {
        // The entry of the one that is shown is out of date.
        if (!look.shownVariant || look.shownVariant->name != variant.name) {
            std::ranges::for_each(variant.addedNodes, visit);
        }
    }
    if (look.shownVariant) {
        std::ranges::for_each(look.shownVariant->look->nodes, visit);
    }
}

QString freeGroupName(const Look& look, const QString& wanted) {
    QSet<QString> taken;
    forEachNode(look, [&](const Node& node) { taken << node.material; });
    QString name = wanted;
    for (int number = 2; taken.contains(groupCanvas(name)); ++number) {
        name = withoutNumber(wanted).left(56) + '_' + QString::number(number);
    }
    return name;
}

bool fitsInGroup(const NodeType& type) {
    const auto holdsMarks = [](const Port& port) {
        return port.type == PortType::Strokes || port.type == PortType::Keys;
    };
    return !type.isRoot && std::ranges::none_of(type.inputs, holdsMarks) &&
           (type.inMaterial || type.origin != Origin::BuiltIn ||
            (type.gives(PortType::Image) && !type.has(Trait::StartsChain)));
}

bool canBeShown(const Port& input) {
    return input.id != newSocketId && (!input.holdsValue() || input.type <= PortType::Bands);
}

bool canStandFor(const Port& shown, const Port& input) {
    return !shown.hasSocket && shown.type == input.type && shown.choices == input.choices;
}

Result<> checkGroups(const Look& look) {
    QHash<QString, const NodeType*> groups;
    QHash<std::pair<QString, Origin>, int> ends;
    QMultiHash<QString, const Node*> usersOn;
    for (const Node& node : look.nodes) {
        if (node.type->group) {
            groups[node.material] = node.type->group;
            ++ends[{node.material, node.type->origin}];
        } else if (node.isGroup()) {
            usersOn.insert(node.material, &node);
        }
    }
    for (const Node& node : look.nodes) {
        for (const QString& canvas : {node.material, node.type->id}) {
            if (isGroupCanvas(canvas) &&
                (ends.value({canvas, Origin::GroupInputs}) != 1 || ends.value({canvas, Origin::GroupOutputs}) != 1)) {
                return failure(QString("the group %1 needs exactly one %2 and one %3 node in it")
                                   .arg(canvasName(canvas).left(80).simplified(), groupInputsId, groupOutputsId));
            }
        }
        if (const NodeType* group = groups.value(node.material);
            group && !node.type->group && (!fitsInGroup(*node.type) || node.type->inMaterial != group->inMaterial)) {
            return failure({QString("the group %1 cannot hold %2, which is a %3 node")
                                .arg(canvasName(node.material), node.id, node.type->label),
                            Error::Kind::Wiring, node.id});
        }
    }
    QSet<QString> cleared;
    for (const NodeType* group : groupsIn(look)) {
        if (auto fits = checkNesting(usersOn, {group->id}, cleared); !fits) {
            return fits;
        }
    }
    return {};
}

void removeUnusedGroups(Look& look) {
    QSet<QString> used;
    const auto isUnused = [&](const auto& it) { return isGroupCanvas(it.material) && !used.contains(it.material); };
    for (qsizetype known = -1; std::exchange(known, used.size()) != used.size();) {
        forEachNode(look, [&](const Node& node) {
            if (node.isGroup() && !isUnused(node)) {
                used << node.type->id;
            }
        });
    }
    std::erase_if(look.frames, isUnused);
    for (Variant& variant : look.variants) {
        std::erase_if(variant.addedNodes, isUnused);
    }
    if (std::erase_if(look.nodes, isUnused) > 0) {
        removeNodes(look, {});
    }
}

} // namespace celsmith
