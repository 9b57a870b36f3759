#include "core/export/godot/syntax.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"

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

QString resourceValue(const Uniform& uniform) {
    switch (uniform.port.type) {
    case PortType::Color:
        return color(uniform.value);
    case PortType::Vector:
        return QString("Vector3(%1)").arg(numbers(uniform.value));
    case PortType::Switch:
        return boolean(uniform.value.x != 0);
    case PortType::Choice:
        return QString::number(int(uniform.value.x));
    default:
        return number(uniform.value.x);
    }
}

QString fromTemplate(const QString& file, const QMap<QString, QString>& values) {
    return fillTemplate(builtInText("resources/export/godot/" + file), values);
}

} // namespace celsmith::godot
