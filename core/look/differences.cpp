#include "core/look/differences.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/node_manual.h"

namespace celsmith {
namespace {

bool standsAlone(const Look& own, const Node& node, const Look& other) {
    const auto sharesCanvas = [&] {
        return isGroupCanvas(node.material) ? other.root(node.material) : other.twinOf(*own.find(node.material));
    };
    return !other.twinOf(node) && !node.type->isRoot && (node.material.isEmpty() || sharesCanvas());
}

/// By the name that it has on the canvas, and the material that holds it.
QString titleOf(const Node& node) {
    return node.material.isEmpty() ? node.id : canvasName(node.material) + " › " + node.id;
}

QString wiresText(const std::vector<Socket>& sources) {
    QStringList names;
    std::ranges::transform(sources, std::back_inserter(names), &Socket::node);
    return names.isEmpty() ? "no wire" : names.join(", ");
}

Result<> rewire(Look& look, const Socket& input, const std::vector<Socket>& sources) {
    unwire(look, input);
    Result<> done;
    for (const Socket& source : sources) {
        done = done.and_then([&] { return connect(look, {source, input}); });
    }
    return done;
}

/// With the wires to those of its neighbours that are here too.
Result<> bringOver(Look& look, const Look& theirs, const QString& id) {
    const QString copy = copyNodes(theirs, {id}, look, theirs.find(id)->material)[id];
    for (Wire wire : theirs.wires) {
        if (const Socket other = wire.from.node == id ? wire.to : wire.from;
            (wire.from.node == id || wire.to.node == id) && look.twinOf(*theirs.find(other.node))) {
            (wire.from.node == id ? wire.from : wire.to).node = copy;
            if (auto wired = connect(look, wire); !wired) {
                return wired;
            }
        }
    }
    return {};
}

void compareNodes(const Look& theirs, const Node& their, const Look& ours, const Node& our,
                  std::vector<Difference>& found) {
    if (their.bypassed != our.bypassed) {
        found.push_back({titleOf(our), their.bypassed ? "bypassed" : "on", our.bypassed ? "bypassed" : "on",
                         [id = our.id, bypassed = their.bypassed](Look& look) {
                             look.find(id)->bypassed = bypassed;
                             return Result<>();
                         }});
    }
    for (const Port& port : our.type->inputs) {
        const Socket input{our.id, port.id};
        const QString subject = titleOf(our) + ": " + port.label;
        if (port.holdsValue() && their.values[port.id] != our.values[port.id]) {
            found.push_back({subject, valueText(port, their.values[port.id]), valueText(port, our.values[port.id]),
                             [input, value = their.values[port.id]](Look& look) {
                                 setNodeValue(look, input, value);
                                 return Result<>();
                             }});
        }
        if (const auto sources = theirs.sources(input); !std::ranges::is_permutation(sources, ours.sources(input))) {
            found.push_back({subject, wiresText(sources), wiresText(ours.sources(input)),
                             [input, sources](Look& look) { return rewire(look, input, sources); }});
        }
    }
}

} // namespace

std::vector<Difference> differences(const Look& other, const Look& ours) {
    const Look theirs = withTypesOf(ours, other);
    std::vector<Difference> found;
    for (const Node& node : ours.nodes) {
        if (const Node* twin = theirs.twinOf(node)) {
            compareNodes(theirs, *twin, ours, node, found);
        } else if (standsAlone(ours, node, theirs)) {
            found.push_back({titleOf(node), "absent", node.type->label, [id = node.id](Look& look) {
                                 removeNodes(look, {id});
                                 return Result<>();
                             }});
        }
    }
    const auto kept = std::make_shared<const Look>(theirs);
    for (const Node& node : theirs.nodes) {
        if (standsAlone(theirs, node, ours)) {
            found.push_back({titleOf(node), node.type->label, "absent",
                             [kept, id = node.id](Look& look) { return bringOver(look, *kept, id); }});
        }
    }
    return found;
}

} // namespace celsmith
