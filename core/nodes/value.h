#pragma once

#include "core/base/color.h"
#include "core/nodes/marks.h"
#include "core/scene/part.h"

#include <QStringList>

#include <optional>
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

struct Band {
    double threshold = 0;
    double gain = 0;

    bool operator==(const Band&) const = default;
};
/// From the highest threshold down.
using Bands = std::vector<Band>;

/// A choice is held as its name, and a file as its absolute path.
using Value = std::variant<double, bool, Color, QString, glm::dvec3, Ramp, Bands, Parts, Strokes, ShapeKeys>;

enum class PortType {
    // These hold a value.
    Number,
    Switch,
    Color,
    Choice,
    File,
    Vector,
    Ramp,
    Bands,
    Strokes,
    Keys,
    Parts,
    // These exist only as wires.
    Highlight,
    Hull,
    Light,
    Rig,
    Material,
    Ground,
    Background,
    Lines,
    Normal,
    Bend,
    Sway,
    Image,
};

/// What must be done again when a value changes, from the least to the most.
enum class ChangeKind { None, Value, Pose, Plan };

/// Entries of the host contract that count only while an input is wired, or is away from `unless`.
struct InputNeeds {
    QStringList entries;
    std::optional<Value> unless;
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
    bool onNode = false;        ///< Its control is shown on the node as well as in the inspector.
    bool overHistogram = false; ///< It is a level of light, and is set against the light in the picture.
    /// How the viewport lets a vector be dragged: `point` in head space, or `radii` round the node's `centre`.
    QString handle;
    bool holdsData = false;  ///< A file that is read as stored, not as sRGB.
    QString argument;        ///< Its name in shading functions, where its id is a word of their language.
    QString function;        ///< For an output, the shading function that computes it.
    bool sizesMarks = false; ///< It is the size of lines or marks, which a thumbnail exaggerates.
    ChangeKind changeKind = ChangeKind::Plan;
    InputNeeds needs;

    bool holdsValue() const { return type <= PortType::Parts; }
};

inline constexpr size_t mostRampStops = 64;
inline constexpr size_t fewestBands = 2;
inline constexpr size_t mostBands = 32;
inline constexpr glm::dvec2 bandRange{0, 100};

/// The names used in descriptors, in the order of `PortType`.
const QStringList& portTypeNames();

/// Numbers and colours convert to one another; every other type fits only itself.
bool canFeed(PortType output, PortType input);

} // namespace celsmith
