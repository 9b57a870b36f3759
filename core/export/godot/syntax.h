#pragma once

#include "core/compile/plan.h"

namespace celsmith::godot {

/// Always with a decimal point or an exponent, since Godot tells floats from integers.
QString number(double value);
QString numbers(glm::vec3 values);
/// In quotes, with whatever could end them escaped.
QString string(const QString& text);
QString boolean(bool value);
QString color(glm::vec3 linear);
QString transform(const glm::mat4& matrix);
/// The line by which a scene or a resource refers to another file.
QString link(const QString& type, const QString& path, const QString& id);
/// A uniform's value, as a resource file writes it.
QString resourceValue(const Uniform& uniform, const CompiledScene& compiled);

/// A file in resources/export/godot, filled in.
QString fromTemplate(const QString& file, const QMap<QString, QString>& values = {});

} // namespace celsmith::godot
