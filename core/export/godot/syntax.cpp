#include "core/export/godot/syntax.h"

#include "core/base/json.h"
#include "core/base/template.h"

namespace celsmith::godot {

QString number(double value) {
    const QString text = QString::number(value, 'g', 7);
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

QString numbers(glm::vec3 values) {
    return QString("%1, %2, %3").arg(number(values.x), number(values.y), number(values.z));
}

QString string(const QString& text) {
    return QString::fromStdString(Json(text).dump());
}

QString boolean(bool value) {
    return value ? "true" : "false";
}

QString color(glm::vec3 linear) {
    return QString("Color(%1, 1)").arg(numbers(linearToSrgb(linear)));
}

QString transform(const glm::mat4& matrix) {
    const glm::mat4 rows = glm::transpose(matrix);
    return QString("Transform3D(%1, %2, %3, %4)")
        .arg(numbers(rows[0]), numbers(rows[1]), numbers(rows[2]), numbers(matrix[3]));
}

QString Links::to(const QString& type, const QString& path) {
    if (!m_paths.contains(path)) {
        m_paths << path;
        m_lines += QString("[ext_resource type=\"%1\" path=\"%2\" id=\"%3\"]\n").arg(type, path).arg(m_paths.size());
    }
    return QString("ExtResource(\"%1\")").arg(m_paths.indexOf(path) + 1);
}

QString resourceValue(const Uniform& uniform, const CompiledScene& compiled) {
    const glm::vec4 value = uniform.source.in(compiled);
    switch (uniform.port.type) {
    case PortType::Color:
        return color(value);
    case PortType::Vector:
        return QString("Vector3(%1)").arg(numbers(value));
    case PortType::Switch:
        return boolean(value.x != 0);
    case PortType::Choice:
        return QString::number(int(value.x));
    default:
        return number(value.x);
    }
}

QString propertyLines(const std::vector<Properties>& ofVariants, const VariantScenes& variants) {
    Properties shown;
    std::ranges::for_each(ofVariants, [&](const Properties& properties) { shown.insert(properties); });
    shown.insert(ofVariants[variants.shown]);
    QString lines;
    QStringList differences(variants.names.size());
    for (const auto& [name, value] : shown.asKeyValueRange()) {
        lines += name + " = " + value + '\n';
        if (std::ranges::any_of(ofVariants, [&](const Properties& it) { return it.value(name, value) != value; })) {
            for (const auto& [entries, properties] : std::views::zip(differences, ofVariants)) {
                entries += properties.contains(name) ? string(name) + ": " + properties[name] + ",\n" : QString();
            }
        }
    }
    QString metadata;
    for (const auto& [name, entries] : std::views::zip(variants.names, differences)) {
        metadata += string(name) + ": {\n" + entries + "},\n";
    }
    return differences.join("").isEmpty() ? lines : lines + "metadata/variants = {\n" + metadata + "}\n";
}

QString variantList(const VariantScenes& variants) {
    return variants.names.size() > 1
               ? (variants.names | std::views::transform(string) | std::ranges::to<QStringList>()).join(", ")
               : QString();
}

QString fromTemplate(const QString& file, const QMap<QString, QString>& values) {
    return Template::builtIn("resources/export/godot/" + file).fill(values);
}

} // namespace celsmith::godot
