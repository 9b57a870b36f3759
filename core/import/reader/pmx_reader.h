#pragma once

#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// A model for MikuMikuDance.
void readPmx(const QByteArray& bytes, SceneBuilder& builder);

} // namespace celsmith
