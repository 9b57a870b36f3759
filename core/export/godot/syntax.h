#pragma once

#include "core/export/common/variant_scenes.h"

namespace celsmith::godot {

/// Always with a decimal point or an exponent, since Godot tells floats from integers.
QString number(double value);
QString numbers(glm::vec3 values);
/// In quotes, with whatever could end them escaped.
QString string(const QString& text);
QString boolean(bool value);
QString color(glm::vec3 linear);
QString transform(const glm::mat4& matrix);

/// The other files that a scene or a resource refers to.
class Links {
public:
    /// Gives the value that stands for that file.
    QString to(const QString& type, const QString& path);
    const QString& lines() const { return m_lines; }

private:
    QStringList m_paths;
    QString m_lines;
};

/// A uniform's value, as a resource file writes it.
QString resourceValue(const Uniform& uniform, const CompiledScene& compiled);

/// The properties of a node or a resource, as its file writes them.
using Properties = QMap<QString, QString>;

/// The lines for the shown variant's properties, and the metadata from which runtime/variants.gd takes those that
/// differ. A property that a variant lacks is one that it does not care about.
QString propertyLines(const std::vector<Properties>& ofVariants, const VariantScenes& variants);

/// The names of the variants, as a packed array holds them; none if the look has only its base.
QString variantList(const VariantScenes& variants);

/// A file in resources/export/godot, filled in.
QString fromTemplate(const QString& file, const QMap<QString, QString>& values = {});

} // namespace celsmith::godot
