#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// The name of each draw's material. `add` makes one and gives its name. Draws share it unless each must write its id.
QStringList addDrawMaterials(const CompiledScene& compiled, const std::function<QString(size_t draw)>& add);

/// Whether one material covers all of that model material, and so also fits the studio's own import of the model.
bool isUncut(const CompiledScene& compiled, const QString& modelMaterial);

/// For each material name that a model may have, which of the draws' `materials` takes its place.
QMap<QString, QString> replacementsByName(const CompiledScene& compiled, const QStringList& materials);

/// The name of its shaders, and that of the material itself; both safe in a file name.
QString familyName(const CompiledMaterial& material);
QString materialName(const CompiledMaterial& material);

} // namespace celsmith
