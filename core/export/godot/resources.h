#pragma once

#include "core/base/text.h"
#include "core/export/common/export.h"
#include "core/export/godot/shaders.h"

#include <map>

namespace celsmith::godot {

/// Adds materials to an export, with each distinct shader and texture once.
class Resources {
public:
    Resources(Export& made, const CompiledScene& compiled) : m_made(made), m_compiled(compiled) {}

    /// Writes `materials/NAME.tres` and gives NAME, which is `wanted` made plain and unique.
    QString addMaterial(const QString& wanted, const QString& shaderName, const ShaderFile& shader,
                        const QString& nextPass = {}, int priority = 0);

private:
    QString addShader(const QString& wanted, const QString& source);
    QString addTexture(const Sampler& sampler);

    Export& m_made;
    const CompiledScene& m_compiled;
    UniqueNames m_materialNames;
    UniqueNames m_shaderNames;
    UniqueNames m_textureNames;
    QMap<QString, QString> m_shaders;
    std::map<std::pair<std::shared_ptr<const Image>, bool>, QString> m_textures;
};

} // namespace celsmith::godot
