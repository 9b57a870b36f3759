#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Each material is in one, and each light shines on some.
enum LightGroup : unsigned { HeroGroup = 1, ExtrasGroup = 2, SetGroup = 4 };
inline constexpr unsigned allLightGroups = HeroGroup | ExtrasGroup | SetGroup;

/// The sum of those that a light node shines on.
unsigned groupsLitBy(const Node& light);
/// Of one of the scene's models.
LightGroup lightGroupOf(const Look& look, const Scene& scene, size_t model);
/// `material` may be null.
LightGroup lightGroupOf(const Node* material, LightGroup ofModel);

} // namespace celsmith
