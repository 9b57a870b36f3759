#pragma once

#include "core/base/result.h"

#include <QMap>

#include <optional>

namespace celsmith {

/// Text with slots, which are filled in one pass, so that inserted text is never read as a template.
///
/// `{{name}}` takes a value. `{{#name}}` and `{{/name}}` keep what lies between them only if the name is set, and
/// `{{^name}}` only if it is not. `{{>file}}` takes another template from the same folder. Any of these but the first,
/// alone on a line, leaves no line behind.
struct Template {
    /// Gives nothing for a name that it does not know.
    using Values = std::function<std::optional<QString>(const QString& name)>;
    using Switches = std::function<bool(const QString& name)>;

    static Template builtIn(const QString& path);

    /// A slot with no value is an error that gives the line.
    Result<QString> fill(const Values& valueOf, const Switches& isSet) const;
    /// A name is set if its value is not empty. A slot with no value is a bug.
    QString fill(const QMap<QString, QString>& values = {}) const;

    QString path;
    QString text;
};

} // namespace celsmith
