#include "core/nodes/value.h"

namespace celsmith {

const QStringList& portTypeNames() {
    static const QStringList names{"number",  "switch",     "color", "choice",    "file", "vector", "ramp", "bands",
                                   "strokes", "keys",       "parts", "highlight", "hull", "light",  "rig",  "material",
                                   "ground",  "background", "lines", "normal",    "bend", "sway",   "image"};
    return names;
}

bool canFeed(PortType output, PortType input) {
    const auto converts = [](PortType type) { return type == PortType::Number || type == PortType::Color; };
    return output == input || (converts(output) && converts(input));
}

} // namespace celsmith
