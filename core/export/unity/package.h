#pragma once

#include "core/base/text.h"
#include "core/export/common/request.h"

namespace celsmith::unity {

/// A shader before it has a name, with all that its material must give it.
struct ShaderSource {
    QString file; ///< Its template.
    QMap<QString, QString> parts;
    Bindings bindings;
};

/// The files of one package, which refer to each other by ids that follow from its name and their paths.
class Package {
public:
    Package(const QString& exportName, bool isLossless);

    /// An identifier, which templates have as `{{Look}}`.
    const QString& name() const { return m_name; }
    /// Of the files that the package's own importer reads. Unity rejects two importers of one suffix, so no two
    /// packages have the same.
    QString suffix() const;
    /// A file in resources/export/unity, filled in.
    QString fromTemplate(const QString& file, QMap<QString, QString> values = {}) const;

    void add(const QString& path, const QByteArray& bytes) { m_made.files[path] = bytes; }
    QStringList paths() const { return m_made.files.keys(); }
    /// Writes each distinct material, shader and texture once, and gives the material's path. `owner` is the model
    /// whose folders they go in, or empty.
    QString addMaterial(const QString& owner, const QString& wanted, const QString& shaderName,
                        const ShaderSource& source, const CompiledScene& compiled);

    /// With a `.meta` for every file and folder.
    Export finish();

private:
    QString guid(const QString& path) const;
    /// As a YAML field refers to the shader or texture at `path`.
    QString reference(const QString& path) const;
    QString addShader(const QString& wanted, const ShaderSource& source);
    QString addTexture(const QString& owner, const Sampler& sampler);

    QString m_name;
    bool m_isLossless;
    Export m_made;
    QMap<QString, UniqueNames> m_materialNames; ///< By owner.
    QMap<QString, UniqueNames> m_textureNames;
    QMap<QString, QString> m_materials;
    QMap<QString, QString> m_shaders;
    std::map<std::shared_ptr<const Image>, QString> m_textures;
};

QString number(double value);

} // namespace celsmith::unity
