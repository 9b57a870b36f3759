#pragma once

#include <QString>

#include <glm/glm.hpp>

#include <optional>
#include <vector>

namespace celsmith {

/// A part of a model. Each key that is set narrows it.
struct Part {
    QString material;
    QString object;                     ///< Includes the objects below it.
    QString bone;                       ///< What it and the bones below it move.
    std::optional<glm::dvec3> piece;    ///< The centre of a connected piece, at rest, in the model's own space.
    std::optional<glm::dvec4> uvRegion; ///< Left, top, right and bottom.

    /// Whether it can cut a mesh in two.
    bool isFine() const { return !bone.isEmpty() || piece || uvRegion; }
    bool operator==(const Part&) const = default;
};

using Parts = std::vector<Part>;

} // namespace celsmith
