#pragma once

#include "core/base/text.h"
#include "core/export/common/request.h"

namespace celsmith::unity {

/// The files of one package, which refer to each other by ids that follow from its name and their paths.
class Package {
public:
    Package(const QString& exportName, const CompiledScene& compiled);

    /// A file in resources/export/unity, filled in. `{{Look}}` is the package's name as an identifier.
    QString fromTemplate(const QString& file, QMap<QString, QString> values = {}) const;
    void add(const QString& path, const QByteArray& bytes) { m_made.files[path] = bytes; }
    QString guid(const QString& path) const;
    /// As a YAML field refers to the asset at `path`.
    QString reference(const QString& path) const;

    /// Writes a material, with each distinct shader and texture once, and gives its path. The shader is the
    /// template `file`, filled in from `shaderParts` and with its own name.
    QString addMaterial(const QString& wanted, const QString& shaderName, const QString& file,
                        QMap<QString, QString> shaderParts, const Bindings& bindings);

    /// With a `.meta` for every file and folder.
    Export finish();

private:
    QString addTexture(const Sampler& sampler);

    QString m_name;
    const CompiledScene& m_compiled;
    Export m_made;
    UniqueNames m_materialNames;
    UniqueNames m_shaderNames;
    UniqueNames m_textureNames;
    QMap<QString, QString> m_shaders;
    std::map<std::shared_ptr<const Image>, QString> m_textures;
};

QString number(double value);
/// In quotes, with whatever could end them escaped.
QString quoted(const QString& text);
/// A YAML mapping of one number to each letter, such as `{x: 1, y: 2}`.
QString fields(const QString& letters, glm::vec4 values);

} // namespace celsmith::unity
