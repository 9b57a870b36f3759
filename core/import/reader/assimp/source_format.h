#pragma once

namespace celsmith {

/// Formats whose conventions Assimp passes on as they are.
enum class SourceFormat { Fbx, Obj, Stl, Ply, Blend, Other };

} // namespace celsmith
