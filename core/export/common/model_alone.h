#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// One model of a shot, at its own origin and under its own names. It has no ground.
struct ModelAlone {
    CompiledScene compiled;
    std::vector<size_t> drawsInShot;
};

ModelAlone modelAlone(const CompiledScene& shot, size_t model);

/// For each model, a name that is safe as a file's, and unlike the others'.
QStringList modelFileNames(const Scene& shot);

} // namespace celsmith
