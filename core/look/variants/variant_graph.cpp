#include "core/look/variants/variant_graph.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/groups/groups.h"
#include "core/look/palette.h"

#include <span>

namespace celsmith {
namespace {

void dropLooseEnds(Look& look) {
    const QStringList ids = nodeIds(look);
    std::erase_if(look.nodes, [&](const Node& node) {
        return node.type->inMaterial && !isGroupCanvas(node.material) && !ids.contains(node.material);
    });
    std::erase_if(look.wires, [&](const Wire& wire) { return !look.find(wire.from.node) || !look.find(wire.to.node); });
}

/// A variant's own node is stored with the values that its leader and the palette had then.
void bringUpToDate(const Look& look, Node& node) {
    const Node* leader = leaderOf(look, node);
    for (const auto& [port, value] : node.values.asKeyValueRange()) {
        if (const QString swatch = node.swatches.value(port); look.palette.contains(swatch)) {
            value = look.palette[swatch];
        } else if (leader && !node.overrides.contains(port)) {
            value = leader->value(port);
        }
    }
}

/// With only the links that hold now, so that `bringUpToDate` changes nothing until the base does.
Node withTrueLinks(const Look& look, Node node) {
    const Node* leader = leaderOf(look, node);
    for (const QString& port : node.values.keys()) {
        if (swatchOf(look, node, port).isEmpty()) {
            node.swatches.remove(port);
        }
        if (leader && leader->value(port) != node.value(port) && !node.overrides.contains(port)) {
            node.overrides << port;
        }
    }
    return node;
}

void applyNodes(Look& look, const Variant& variant) {
    const auto isDisplaced = [&](const Node& node) {
        // A canvas keeps its root until another takes its place.
        const auto displaces = [&](const Node& added) {
            return added.id == node.id || (added.type->isRoot && node.type->isRoot && added.material == node.material);
        };
        return (variant.removedNodes.contains(node.id) && !node.type->isRoot) ||
               std::ranges::any_of(variant.addedNodes, displaces);
    };
    std::erase_if(look.nodes, isDisplaced);
    std::erase_if(look.wires, [&](const Wire& wire) {
        return !look.find(wire.from.node) || !look.find(wire.to.node) ||
               std::ranges::contains(variant.removedWires, wire);
    });
    for (const auto& [name, color] : variant.palette.asKeyValueRange()) {
        if (look.palette.contains(name)) {
            setSwatch(look, name, color);
        }
    }
    look.nodes.append_range(variant.addedNodes);
    for (Node& node : std::span(look.nodes).last(variant.addedNodes.size())) {
        bringUpToDate(look, node);
    }
    dropLooseEnds(look);
}

void applyWires(Look& look, const Variant& variant) {
    for (const Wire& wire : variant.addedWires) {
        // The base may have changed so that it no longer fits.
        std::ignore = connect(look, wire);
    }
}

void setOverride(Look& look, const Socket& input, const Value& value) {
    look.find(input.node)->swatches.remove(input.port);
    setNodeValue(look, input, value);
}

/// `expected` is the variant so far, and takes each override, so that what follows from one is not kept as another.
void addOverrides(Look& expected, const Node& edited, const Variant::Overrides& earlier, Variant& variant) {
    Variant::Overrides found{edited.type};
    const bool isOfThisType = earlier.type == edited.type;
    for (const auto& [port, value] : edited.values.asKeyValueRange()) {
        const bool stillHolds = isOfThisType && earlier.values.contains(port) && earlier.values[port] == value;
        if (stillHolds || expected.find(edited.id)->value(port) != value) {
            found.values[port] = value;
            setOverride(expected, {edited.id, port}, value);
        }
    }
    if (expected.find(edited.id)->bypassed != edited.bypassed ||
        (isOfThisType && earlier.bypassed == edited.bypassed)) {
        found.bypassed = edited.bypassed;
    }
    if (!found.values.isEmpty() || found.bypassed) {
        variant.overrides[edited.id] = found;
    }
}

} // namespace

void applyVariant(Look& look, const Variant& variant) {
    applyNodes(look, variant);
    applyWires(look, variant);
    for (const auto& [id, overrides] : variant.overrides.asKeyValueRange()) {
        if (Node* node = look.find(id); node && node->type == overrides.type) {
            node->bypassed = overrides.bypassed.value_or(node->bypassed);
            for (const auto& [port, value] : overrides.values.asKeyValueRange()) {
                setOverride(look, {id, port}, value);
            }
        }
    }
}

Variant variantBetween(const Look& base, const Look& edited, const Variant& earlier) {
    Variant variant{earlier.name};
    for (const auto& [name, color] : edited.palette.asKeyValueRange()) {
        const bool stillHolds = earlier.palette.contains(name) && earlier.palette[name] == color;
        if (base.palette.contains(name) && (stillHolds || base.palette[name] != color)) {
            variant.palette[name] = color;
        }
    }
    for (const Node& node : base.nodes) {
        if (!edited.twinOf(node)) {
            variant.removedNodes << node.id;
        }
    }
    for (const Node& node : edited.nodes) {
        if (!base.twinOf(node)) {
            variant.addedNodes.push_back(withTrueLinks(edited, node));
        }
    }

    Look expected = base;
    applyNodes(expected, variant);
    const auto isNotIn = [](const Look& look) {
        return [&look](const Wire& wire) { return !std::ranges::contains(look.wires, wire); };
    };
    std::ranges::copy_if(expected.wires, std::back_inserter(variant.removedWires), isNotIn(edited));
    std::ranges::copy_if(edited.wires, std::back_inserter(variant.addedWires), isNotIn(expected));
    for (const Node& node : base.nodes) {
        if (const Node* twin = edited.twinOf(node)) {
            addOverrides(expected, *twin, earlier.overrides.value(node.id), variant);
        }
    }
    return variant;
}

} // namespace celsmith
