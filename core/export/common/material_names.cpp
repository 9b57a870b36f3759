#include "core/export/common/material_names.h"

#include "core/base/text.h"

#include <QCryptographicHash>

namespace celsmith {

QString ownModelMaterial(const CompiledMaterial& material) {
    return material.modelMaterial.section('/', material.model == 0 ? 0 : 1);
}

QHash<QString, const CompiledMaterial*> mainUses(const CompiledScene& compiled) {
    std::vector<size_t> corners(compiled.materials().size());
    for (const Draw& draw : compiled.draws()) {
        corners[draw.material] += draw.cut ? draw.instance.mesh->indices.size() : 0;
    }
    QHash<QString, const CompiledMaterial*> uses;
    QHash<QString, size_t> most;
    for (const auto& [material, count] : std::views::zip(compiled.materials(), corners)) {
        if (!material.modelMaterial.isEmpty() && count > most[material.modelMaterial]) {
            most[material.modelMaterial] = count;
            uses[material.modelMaterial] = &material;
        }
    }
    return uses;
}

QMap<QString, QString> replacementsByName(const CompiledScene& compiled, const QStringList& materials) {
    const auto uses = mainUses(compiled);
    QMap<QString, QString> byName;
    for (qsizetype i = 0; i < materials.size(); ++i) {
        const CompiledMaterial& material = compiled.materialOf(size_t(i));
        const QString& original = material.modelMaterial;
        byName[materials[i]] = materials[i];
        if (uses.value(original) == &material && !materials.contains(original)) {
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

QString ownMaterialName(const CompiledMaterial& material) {
    return materialName({material.lookMaterial, ownModelMaterial(material)});
}

QString distinctName(const QString& text) {
    const QString plain = plainName(text, {});
    return plain == text
               ? plain
               : QString(plain + QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Md5).toHex().left(6));
}

} // namespace celsmith
