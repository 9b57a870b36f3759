#pragma once

#include "core/color.h"

#include <QStringList>

#include <variant>
#include <vector>

namespace celsmith {

struct RampStop {
    double position = 0;
    Color color;
    bool soft = false; ///< Blends in from the stop before it, instead of starting at once.
    bool operator==(const RampStop&) const = default;
};

/// Stops in order of position.
using Ramp = std::vector<RampStop>;

/// A part of a model. Each key that is set narrows it.
struct Part {
    QString material;
    QString object; ///< Includes the objects below it.
    bool operator==(const Part&) const = default;
};

using Parts = std::vector<Part>;

/// A choice is held as its name, and a file as its absolute path.
using Value = std::variant<double, bool, Color, QString, glm::dvec3, Ramp, Parts>;

enum class PortType {
    // These hold a value.
    Number,
    Switch,
    Color,
    Choice,
    File,
    Vector,
    Ramp,
    Parts,
    // These exist only as wires.
    Highlight,
    Hull,
    Light,
    Rig,
    Material,
    Ground,
    Background,
};

/// An input or output of a node, as its descriptor states it.
struct Port {
    QString id;
    QString label;
    QString help;
    PortType type = PortType::Number;
    Value initial;
    QString unit;
    glm::dvec2 range{0, 1};
    glm::dvec2 sliderRange{0, 1};
    double step = 0; ///< If set, numbers are the low end of the range plus a multiple of this.
    QStringList choices;
    bool hasSocket = false;
    bool takesMany = false;
    bool onNode = false; ///< Its control is shown on the node as well as in the inspector.
    QString function;    ///< For an output, the shading function that computes it.

    bool holdsValue() const { return type <= PortType::Parts; }
};

inline constexpr size_t mostRampStops = 64;

/// The names used in descriptors, in the order of `PortType`.
const QStringList& portTypeNames();

/// Numbers and colours convert to one another; every other type fits only itself.
bool canFeed(PortType output, PortType input);

} // namespace celsmith
