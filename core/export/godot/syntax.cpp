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

QString link(const QString& type, const QString& path, const QString& id) {
    return QString("[ext_resource type=\"%1\" path=\"%2\" id=\"%3\"]\n").arg(type, path, id);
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

QString fromTemplate(const QString& file, const QMap<QString, QString>& values) {
    return Template::builtIn("resources/export/godot/" + file).fill(values);
}

} // namespace celsmith::godot
