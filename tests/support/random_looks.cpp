#include "tests/support/random_looks.h"

#include "core/compile/compiled_scene.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/palette.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"

namespace celsmith {
namespace {

const auto& anyOf(const auto& items, QRandomGenerator& random) {
    return *std::next(items.begin(), random.bounded(int(items.size())));
}

/// The ends of a range are where the maths breaks, so they come up often.
Value randomValue(const Port& port, QRandomGenerator& random) {
    const auto number = [&] {
        const double share = std::clamp(random.generateDouble() * 1.6 - 0.3, 0.0, 1.0);
        const glm::dvec2 range = random.bounded(4) == 0 ? port.range : port.sliderRange;
        const double value = glm::mix(range.x, range.y, share);
        return std::clamp(port.step > 0 ? port.range.x + std::floor((value - port.range.x) / port.step) * port.step
                                        : value,
                          port.range.x, port.range.y);
    };
    const auto color = [&] {
        const std::array colors{0U, 0xffffffU, random.generate(), random.generate()};
        return Color::fromRgb(anyOf(colors, random));
    };
    switch (port.type) {
    case PortType::Number:
        return number();
    case PortType::Switch:
        return random.bounded(2) == 0;
    case PortType::Color:
        return color();
    case PortType::Choice:
        return anyOf(port.choices, random);
    case PortType::Vector:
        return glm::dvec3(number(), number(), number());
    case PortType::Ramp:
        return Ramp{{0.5, color()}, {0.5, color(), true}, {1, color(), true}};
    default:
        return port.initial;
    }
}

/// Splits a wire with a new node where it fits, so that the node reaches the picture.
Result<> addAtRandom(Look& look, QRandomGenerator& random) {
    const NodeType& type = anyOf(nodeCatalog(), random);
    if (type.isRoot || look.wires.empty()) {
        return {};
    }
    if (type.id == "material") {
        addMaterialLike(look, "髪", {});
        return {};
    }
    const Wire wire = anyOf(look.wires, random);
    const QString material = look.find(wire.to.node)->material;
    if (type.inMaterial == material.isEmpty()) {
        return {};
    }
    const QString id = addNode(look, type.id, material);
    if (type.order > 0) {
        insertIntoChain(look, id);
        return {};
    }
    return random.bounded(2) == 0
               ? insertOnWire(look, id, wire)
               : connect(look, {{id, anyOf(type.outputs, random).id},
                                {wire.to.node, anyOf(look.find(wire.to.node)->type->inputs, random).id}});
}

} // namespace

Result<> editAtRandom(Look& look, QRandomGenerator& random) {
    const Node node = anyOf(look.nodes, random);
    const Port& port = anyOf(node.type->inputs, random);
    const Socket input{node.id, port.id};
    switch (random.bounded(20)) {
    case 0:
        return renameNode(look, node.id, QString("名%1").arg(random.bounded(50)));
    case 1:
        removeNodes(look, {node.id});
        return {};
    case 2:
        look.find(node.id)->bypassed = !node.type->isRoot && !node.bypassed;
        return {};
    case 3:
        if (port.type == PortType::Color) {
            linkSwatch(look, input, QString("\"%1\"").arg(random.bounded(3)));
        }
        return {};
    case 4:
        if (node.type->inMaterial && port.holdsValue() && look.nodes.size() < 80) {
            overrideForPart(look, input, {"piece"});
        }
        return {};
    case 5:
        if (const Look& preset = anyOf(builtInPresets(), random).contents;
            !isOfSurface(preset.kind) || !node.material.isEmpty()) {
            applyPreset(look, preset, node.material);
        }
        return {};
    case 6:
        if (look.snapshots.size() < 3) {
            look.snapshots.push_back({QString::number(look.snapshots.size()),
                                      std::make_shared<const Look>(*extractPreset(look, LookKind::Look, {}))});
        }
        return {};
    case 7:
    case 8:
    case 9:
    case 10:
    case 11:
    case 12:
    case 13:
        return addAtRandom(look, random);
    default:
        if (port.holdsValue()) {
            setNodeValue(look, input, randomValue(port, random));
        }
        return {};
    }
}

Look randomLook(QRandomGenerator& random, int edits) {
    Look look = builtInPreset(LookKind::Look, defaultLookName);
    for (int edit = 0; edit < edits; ++edit) {
        if (Look next = look; editAtRandom(next, random) && checkLook(next)) {
            look = next;
        }
    }
    return look;
}

} // namespace celsmith
