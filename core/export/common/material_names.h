#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// The name that its model material has in that model's own file.
QString ownModelMaterial(const CompiledMaterial& material);

/// For each model material, the compiled material on most of its triangles. A mesh that cannot be cut into parts, such
/// as a studio's own import of the model, takes that one.
QHash<QString, const CompiledMaterial*> mainUses(const CompiledScene& compiled);

/// For each material name that a model may have, which of the draws' `materials` takes its place.
QMap<QString, QString> replacementsByName(const CompiledScene& compiled, const QStringList& materials);

/// The name of its shaders, and that of the material itself; both safe in a file name.
QString familyName(const CompiledMaterial& material);
QString materialName(const CompiledMaterial& material);
/// The same among the files of its own model.
QString ownMaterialName(const CompiledMaterial& material);

/// Safe in an identifier. Texts that differ only in what that cannot hold still give two names.
QString distinctName(const QString& text);

} // namespace celsmith
