#include "core/export/common/material_names.h"

#include "core/base/text.h"

#include <QCryptographicHash>

namespace celsmith {

QString ownModelMaterial(const CompiledMaterial& material) {
    return material.modelMaterial.section('/', material.model == 0 ? 0 : 1);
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
