#include "core/export/common/material_names.h"

#include "core/base/text.h"

namespace celsmith {

QStringList addDrawMaterials(const CompiledScene& compiled, const std::function<QString(size_t draw)>& add) {
    const bool needsIds = compiled.screen().buffers.contains("geometry");
    QStringList names;
    QMap<size_t, QString> made;
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        QString& name = made[needsIds ? draw : compiled.draws()[draw].material];
        name = name.isEmpty() ? add(draw) : name;
        names << name;
    }
    return names;
}

bool isUncut(const CompiledScene& compiled, const QString& modelMaterial) {
    return !modelMaterial.isEmpty() &&
           std::ranges::count(compiled.materials(), modelMaterial, &CompiledMaterial::modelMaterial) == 1;
}

QMap<QString, QString> replacementsByName(const CompiledScene& compiled, const QStringList& materials) {
    QMap<QString, QString> byName;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        const QString& original = compiled.materials()[compiled.draws()[size_t(i)].material].modelMaterial;
        byName[materials[i]] = materials[i];
        if (isUncut(compiled, original) && !materials.contains(original)) {
            byName[original] = materials[i];
        }
    }
    return byName;
}

QString familyName(const CompiledMaterial& material) {
    return plainName(material.lookMaterial, material.lookMaterial.isEmpty() ? "imported" : "material");
}

QString materialName(const CompiledMaterial& material) {
    return plainName(familyName(material) + '_' + material.modelMaterial, {});
}

} // namespace celsmith
