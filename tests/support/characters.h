#pragma once

#include "core/look/parts.h"
#include "tests/support/shot.h"

namespace celsmith {

/// A click on a character, seen from the front, and the preset that it gives to the part there.
struct PartClick {
    QString preset;
    PartKind kind;
    glm::vec2 place; ///< In metres.
};

std::vector<PartClick> clicksOn(const QString& model);
/// What a click there lands on, with the hair and the hat out of the way.
Hit hitAt(const Scene& scene, glm::vec2 place);
/// shapell or the Mage in `cel`, with a material for each click. The Mage is posed.
Shot characterInParts(const QString& model);

} // namespace celsmith
