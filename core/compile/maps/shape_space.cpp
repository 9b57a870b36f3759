#include "core/compile/maps/shape_space.h"

#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"
#include "core/scene/bounds.h"

namespace celsmith {

ShapeSpace::ShapeSpace(const ShapeKeys& keys) {
    Bounds covered;
    for (const ShapeKey& key : keys) {
        // With room for its blend and its taper.
        const double reach = 1.3 * std::max(glm::length(key.toTip), 1.5 * key.halfWidth);
        covered.add(key.place - reach);
        covered.add(key.place + reach);
    }
    centre = covered.centre();
    halfSide = std::max({covered.size().x, covered.size().y, covered.size().z, 1e-9f}) / 2.0;
}

ShapeKeys inShapeSpace(ShapeKeys keys) {
    const ShapeSpace space(keys);
    for (ShapeKey& key : keys) {
        key = {glm::normalize(key.toLight), (key.place - space.centre) / space.halfSide, key.toTip / space.halfSide,
               key.halfWidth / space.halfSide};
    }
    return keys;
}

ShapeKey shapeUnder(const ShapeKeys& keys, glm::dvec3 toLight) {
    ShapeKey blended{.toLight = toLight, .model = keys.first().model};
    double total = 0;
    for (const ShapeKey& key : keys) {
        const std::vector directions{Numbers(glm::normalize(toLight), 0), Numbers(glm::normalize(key.toLight), 0)};
        const double weight = evaluate(shadingFunction("shapeKeyWeight"), directions).x;
        const double share = weight / (total += weight);
        blended.place = glm::mix(blended.place, key.place, share);
        blended.toTip = glm::mix(blended.toTip, key.toTip, share);
        blended.halfWidth = glm::mix(blended.halfWidth, key.halfWidth, share);
    }
    return blended;
}

} // namespace celsmith
