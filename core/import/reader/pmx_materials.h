#pragma once

#include "core/import/reader/pmx_file.h"
#include "core/import/reader/scene_builder.h"

#include <span>

namespace celsmith {

/// As MMD shows it under its own default light. `indices` are those of its faces.
ModelMaterial readPmxMaterial(const PmxFile& file, const PmxFile::Material& source,
                              std::span<const std::uint32_t> indices, SceneBuilder& builder);

} // namespace celsmith
