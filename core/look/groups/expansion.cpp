#include "core/look/groups/expansion.h"

#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"

namespace celsmith {
namespace {

class GroupExpander {
public:
    explicit GroupExpander(const Look& look) {
        QHash<QString, QString> canvases;
        for (const Node& node : look.nodes) {
            if (isGroupCanvas(node.material)) {
                m_nodesOf[canvases[node.id] = node.material] << &node;
            }
        }
        for (const Wire& wire : look.wires) {
            if (const auto canvas = canvases.constFind(wire.to.node); canvas != canvases.constEnd()) {
                m_wiresOf[*canvas] << wire;
            } else {
                wires.push_back(wire);
            }
        }
    }

    Result<> add(Node node, int depth = 0) {
        // Groups and their ends count too, or empty ones could multiply without end.
        if (++m_visited > 4 * mostNodes || nodes.size() >= mostNodes) {
            return failure(
                {QString("with its groups, the look holds more than %1 nodes").arg(mostNodes), Error::Kind::Limit});
        }
        if (node.isGroup() && !node.bypassed) {
            return addGraphOf(node, depth + 1);
        }
        if (node.isGroup() || node.type->origin == Origin::Missing) {
            splicer.addBypassed(node);
        } else {
            nodes.push_back(std::move(node));
        }
        return {};
    }

    std::vector<Node> nodes;
    std::vector<Wire> wires;
    Splicer splicer;
    /// For a node within a group, its first copy on each canvas.
    QHash<QString, QMap<QString, QString>> copies;

private:
    Result<> addGraphOf(const Node& user, int depth) {
        if (depth > deepestGroups) {
            return failure({QString("groups nest at most %1 deep").arg(deepestGroups), Error::Kind::Limit, user.id});
        }
        const QString prefix = user.id + '/';
        QMap<Origin, Node> ends;
        for (const Node* inner : m_nodesOf.value(user.type->id)) {
            Node copy = *inner;
            copy.id.prepend(prefix);
            copy.material = user.material;
            copy.follows.clear();
            if (QString& first = copies[inner->id][user.material]; first.isEmpty()) {
                first = copy.id;
            }
            if (copy.type->group) {
                ends[copy.type->origin] = copy;
            } else if (auto added = add(std::move(copy), depth); !added) {
                return added;
            }
        }
        if (ends.size() < 2) {
            return failure(
                {QString("the look lacks the group %1").arg(canvasName(user.type->id)), Error::Kind::Wiring, user.id});
        }
        splicer.addGroup(user, ends[Origin::GroupInputs], ends[Origin::GroupOutputs]);
        for (const auto& [from, to] : m_wiresOf.value(user.type->id)) {
            wires.push_back({{prefix + from.node, from.port}, {prefix + to.node, to.port}});
        }
        return {};
    }

    QHash<QString, QList<const Node*>> m_nodesOf;
    QHash<QString, QList<Wire>> m_wiresOf;
    size_t m_visited = 0;
};

/// Those that the picture depends on.
QStringList missingInUse(const Look& look, const Splicer& splicer) {
    if (splicer.missingByTaker().isEmpty() || !look.root()) {
        return {};
    }
    QStringList used = look.upstream(look.root()->id);
    for (const Node* material : look.materials()) {
        used += look.upstream(look.root(material->id)->id);
    }
    QStringList missing;
    for (const QString& id : std::as_const(used)) {
        missing += splicer.missingByTaker().values(id);
    }
    return missing;
}

} // namespace

void Splicer::addGroup(const Node& user, const Node& inputs, const Node& outputs) {
    for (const Node* node : {&user, &inputs, &outputs}) {
        m_removed[node->id] = *node;
    }
    for (const Port& port : user.type->inputs) {
        m_handedOn[{inputs.id, port.id}] = {user.id, port.id};
    }
    for (const Port& port : user.type->outputs) {
        m_handedOn[{user.id, port.id}] = {outputs.id, port.id};
    }
}

void Splicer::addBypassed(const Node& node) {
    m_removed[node.id] = node;
    for (const Port& port : node.type->outputs) {
        if (const Port* through = node.type->passedThrough(port)) {
            m_handedOn[{node.id, port.id}] = {node.id, through->id};
        }
    }
}

Splicer::Route Splicer::follow(Socket output) const {
    Route route;
    for (auto node = m_removed.constFind(output.node); node != m_removed.constEnd();
         node = m_removed.constFind(output.node)) {
        if (node->type->origin == Origin::Missing && !node->bypassed) {
            route.missing << node->id;
        }
        const auto input = m_handedOn.constFind({output.node, output.port});
        if (input == m_handedOn.constEnd()) {
            return route;
        }
        route.lastInput = *input;
        const auto source = m_sources.constFind({input->node, input->port});
        if (source == m_sources.constEnd()) {
            return route;
        }
        output = *source;
    }
    route.giver = output;
    return route;
}

void Splicer::splice(Look& look) {
    std::erase_if(look.nodes, [this](const Node& node) { return m_removed.contains(node.id); });
    QHash<QString, Node*> nodes;
    for (Node& node : look.nodes) {
        nodes[node.id] = &node;
    }
    for (const auto& [from, to] : look.wires) {
        m_sources[{to.node, to.port}] = from;
    }
    for (const auto& [from, to] : std::exchange(look.wires, {})) {
        Node* taker = nodes.value(to.node);
        if (!taker) {
            continue;
        }
        const Route route = follow(from);
        if (route.giver) {
            look.wires.push_back({*route.giver, to});
        }
        for (const QString& id : route.missing) {
            m_missingByTaker.insert(taker->id, id);
        }
        // A group's value lies under its wire too, and shows if that comes from a bypassed node. An output of the group
        // that has a wire, though one that brings nothing, leaves the taker its own value.
        const Node* holder = route.lastInput ? &removed(route.lastInput->node) : nullptr;
        const QString port = holder ? route.lastInput->port : QString();
        if (holder && holder->values.contains(port) &&
            (!m_sources.contains({holder->id, port}) || (holder->isGroup() && !holder->bypassed))) {
            handValue(*holder, port, *taker, to.port);
        }
    }
}

Result<Look> expandGroups(Look look) {
    std::vector<Socket> none;
    return expandGroups(std::move(look), {}, none);
}

Result<Look> expandGroups(Look look, const Socket& output, std::vector<Socket>& givers) {
    if (std::ranges::all_of(look.nodes, [](const Node& node) { return node.type->origin <= Origin::Own; })) {
        givers = {output};
        return look;
    }
    look.unexpanded = std::make_shared<const Look>(look);
    GroupExpander expander(*look.unexpanded);
    for (Node& node : look.nodes) {
        if (auto added = isGroupCanvas(node.material) ? Result<>() : expander.add(std::move(node)); !added) {
            return failure(added.error());
        }
    }
    look.nodes = std::move(expander.nodes);
    look.wires = std::move(expander.wires);
    Splicer& splicer = expander.splicer;
    splicer.splice(look);

    QStringList missing = missingInUse(look, splicer);
    for (const QString& id : expander.copies.value(output.node, {{{}, output.node}})) {
        missing += splicer.missingBefore({id, output.port});
        if (const auto giver = splicer.giverOf({id, output.port}); giver && look.find(giver->node)) {
            givers.push_back(*giver);
        }
    }
    missing.removeDuplicates();
    for (const QString& id : std::as_const(missing)) {
        look.problems << Error(id + ": " + faultOf(*splicer.removed(id).type), Error::Kind::MissingNode, id);
    }
    return look;
}

} // namespace celsmith
