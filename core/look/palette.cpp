#include "core/look/palette.h"

namespace celsmith {

QString swatchOf(const Look& look, const Node& node, const QString& port) {
    // A node pasted from another look may name a colour that this palette lacks, or has otherwise.
    const QString name = node.swatches.value(port);
    return look.palette.contains(name) && look.palette[name] == node.get<Color>(port) ? name : QString();
}

void setSwatch(Look& look, const QString& name, Color color) {
    for (Node& node : look.nodes) {
        for (const QString& port : node.swatches.keys(name)) {
            if (swatchOf(look, node, port) == name) {
                node.values[port] = color;
            } else {
                node.swatches.remove(port);
            }
        }
    }
    look.palette[name] = color;
}

void linkSwatch(Look& look, const Socket& input, const QString& name) {
    Node& node = *look.find(input.node);
    node.swatches.remove(input.port);
    if (!name.isEmpty()) {
        setSwatch(look, name, look.palette.value(name, node.get<Color>(input.port)));
        node.values[input.port] = look.palette[name];
        node.swatches[input.port] = name;
    }
}

void bringSwatches(const Node& node, const Look& from, Look& into) {
    for (const QString& swatch : node.swatches) {
        if (from.palette.contains(swatch) && !into.palette.contains(swatch)) {
            into.palette[swatch] = from.palette[swatch];
        }
    }
}

void removeSwatch(Look& look, const QString& name) {
    look.palette.remove(name);
    for (Node& node : look.nodes) {
        node.swatches.removeIf([&](const auto& link) { return link.value() == name; });
    }
}

} // namespace celsmith
