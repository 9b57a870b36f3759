#pragma once

namespace celsmith {

/// Formats whose conventions Assimp passes on as they are.
enum class SourceFormat { Gltf, Fbx, Obj, Stl, Ply, Other };

} // namespace celsmith
