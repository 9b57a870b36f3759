#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// The role that a name suggests, by the words of resources/role_words.json. Earlier roles there win.
Role roleNamed(const QString& name);

/// Gives each triangle of a placed scene its role, and finds the head.
void findAnatomy(Scene& scene);

} // namespace celsmith
