#pragma once

#include "core/import/reader/fbx/fbx_document.h"
#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// What the file's objects became.
struct FbxTargets {
    std::multimap<const FbxObject*, int> objects;   ///< Of each model.
    std::multimap<const FbxObject*, size_t> shapes; ///< Of each blend shape channel.
};

/// Each animation stack becomes a clip of straight keys, with the pivots worked in.
void addFbxClips(const FbxDocument& document, const FbxTargets& targets, SceneBuilder& builder);

} // namespace celsmith
