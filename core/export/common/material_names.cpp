#include "core/export/common/material_names.h"

namespace celsmith {

QStringList addDrawMaterials(const Stage& stage, const std::function<QString(size_t draw)>& add) {
    const bool needsIds = stage.screen.buffers.contains("geometry");
    QStringList names;
    QMap<size_t, QString> made;
    for (size_t draw = 0; draw < stage.draws.size(); ++draw) {
        QString& name = made[needsIds ? draw : stage.draws[draw].material];
        name = name.isEmpty() ? add(draw) : name;
        names << name;
    }
    return names;
}

bool isUncut(const Stage& stage, const QString& modelMaterial) {
    return !modelMaterial.isEmpty() &&
           std::ranges::count(stage.materials, modelMaterial, &StagedMaterial::modelMaterial) == 1;
}

QMap<QString, QString> replacementsByName(const Stage& stage, const QStringList& materials) {
    QMap<QString, QString> byName;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        const QString& original = stage.materials[stage.draws[size_t(i)].material].modelMaterial;
        byName[materials[i]] = materials[i];
        if (isUncut(stage, original) && !materials.contains(original)) {
            byName[original] = materials[i];
        }
    }
    return byName;
}

} // namespace celsmith
