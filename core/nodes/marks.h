#pragma once

#include <QList>
#include <QStringList>

#include <glm/glm.hpp>

namespace celsmith {

// What an artist puts on a model by hand. Places and lengths are in the model's own space at rest, so they outlast a
// pose, and a re-export with other triangles.

struct Dab {
    glm::dvec3 place{0};
    double radius = 0;
    double strength = 1;

    bool operator==(const Dab&) const = default;
};

/// The brush passes straight from each dab to the next.
struct Stroke {
    enum Effect { Add, Subtract, Erase };

    Effect effect = Add;
    QString model; ///< Empty for the subject.
    QList<Dab> dabs;

    bool operator==(const Stroke&) const = default;
};

/// From first to last.
using Strokes = QList<Stroke>;

inline const QStringList& strokeEffectNames() {
    static const QStringList names{"add", "subtract", "erase"};
    return names;
}

/// A shape of light or shade, as it is under a light from one direction.
struct ShapeKey {
    glm::dvec3 toLight{0, 0, 1};
    glm::dvec3 place{0};
    glm::dvec3 toTip{0}; ///< From `place`, along its length.
    double halfWidth = 0;
    QString model; ///< The first key's holds for them all.

    bool operator==(const ShapeKey&) const = default;
};

using ShapeKeys = QList<ShapeKey>;

inline constexpr qsizetype mostStrokes = 20000;
inline constexpr qsizetype mostDabs = 4000;
inline constexpr qsizetype mostShapeKeys = 16;

} // namespace celsmith
