#pragma once

#include "core/export/common/glb_writer.h"
#include "core/export/common/request.h"

namespace celsmith {

/// One model of a shot, at its own origin and under its own names. It has no ground.
struct ModelAlone {
    CompiledScene compiled;
    std::vector<size_t> drawsInShot;
};

ModelAlone modelAlone(const CompiledScene& shot, size_t model);

/// The model as a GLB that `made` is to have at `path`. That of an export at other values serves again if it has the
/// same placeholders, which a value can change by setting a draw apart.
QByteArray glbAt(const QString& path, const CompiledScene& model, const QStringList& placeholders,
                 const ExportRequest& request, Export& made, RestVertices rest = RestVertices::Omitted);

/// For each model, a name that is safe as a file's, and unlike the others'.
QStringList modelFileNames(const Scene& shot);

} // namespace celsmith
