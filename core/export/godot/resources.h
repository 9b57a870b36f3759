#pragma once

#include "core/base/text.h"
#include "core/export/common/export.h"
#include "core/export/godot/shaders.h"
#include "core/export/godot/syntax.h"

#include <map>

namespace celsmith::godot {

/// A material as one variant has it.
struct MaterialState {
    QString shaderName;
    ShaderFile shader;
    QString nextPass;
    int priority = 0;
};

/// Adds materials to an export, with each distinct shader and texture once.
class Resources {
public:
    Resources(Export& made, const VariantScenes& variants) : m_made(made), m_variants(variants) {}

    /// `wanted` made plain and unique.
    QString nameMaterial(const QString& wanted) { return m_materialNames.take(plainName(wanted, "material")); }
    /// Writes `materials/NAME.tres`, from its state in each variant that uses it. `layers` are for its meshes.
    void addMaterial(const QString& name, const std::vector<std::optional<MaterialState>>& states, unsigned layers = 0);

private:
    QString addShader(const QString& wanted, const QString& source);
    QString addTexture(const Sampler& sampler);

    Export& m_made;
    const VariantScenes& m_variants;
    UniqueNames m_materialNames;
    UniqueNames m_shaderNames;
    UniqueNames m_textureNames;
    QMap<QString, QString> m_shaders;
    std::map<std::pair<std::shared_ptr<const Image>, bool>, QString> m_textures;
};

} // namespace celsmith::godot
