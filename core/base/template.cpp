#include "core/base/template.h"

#include "core/base/files.h"

#include <QRegularExpression>

namespace celsmith {

Template Template::builtIn(const QString& path) {
    return {path, builtInText(path).remove('\r')};
}

Result<QString> Template::fill(const Values& valueOf, const Switches& isSet) const {
    static const QRegularExpression tag(R"(^ *\{\{([#^/>])([\w.]+)\}\}\n|\{\{([#^/>]?)([\w.]+)\}\})",
                                        QRegularExpression::MultilineOption);
    QString filled;
    qsizetype copied = 0;
    QStringList openSections;
    qsizetype skippedFrom = 0; // The depth of the section that is being left out, or 0.
    const auto faultAt = [&](qsizetype position, const QString& cause) {
        return failure(QString("%1:%2: %3").arg(path).arg(text.left(position).count('\n') + 1).arg(cause));
    };
    for (const auto& match : tag.globalMatch(text)) {
        const QString sign = match.captured(1) + match.captured(3);
        const QString name = match.captured(2) + match.captured(4);
        if (skippedFrom == 0) {
            filled += QStringView(text).sliced(copied, match.capturedStart() - copied);
        }
        copied = match.capturedEnd();
        if (sign == "#" || sign == "^") {
            openSections << name;
            skippedFrom = skippedFrom == 0 && isSet(name) != (sign == "#") ? openSections.size() : skippedFrom;
        } else if (sign == "/") {
            skippedFrom = skippedFrom == openSections.size() ? 0 : skippedFrom;
            if (openSections.isEmpty() || openSections.takeLast() != name) {
                return faultAt(match.capturedStart(), QString("the section \"%1\" is not open").arg(name));
            }
        } else if (skippedFrom == 0 && sign == ">") {
            auto included = builtIn(path.section('/', 0, -2) + '/' + name).fill(valueOf, isSet);
            if (!included) {
                return included;
            }
            filled += *included;
        } else if (skippedFrom == 0) {
            const auto value = valueOf(name);
            if (!value) {
                return faultAt(match.capturedStart(), QString("nothing fills the slot \"%1\"").arg(name));
            }
            filled += *value;
        }
    }
    if (!openSections.isEmpty()) {
        return faultAt(text.size(), QString("the section \"%1\" is not closed").arg(openSections.last()));
    }
    return filled + text.mid(copied);
}

QString Template::fill(const QMap<QString, QString>& values) const {
    return orAbort(
        fill([&](const QString& name) { return values.contains(name) ? std::optional(values[name]) : std::nullopt; },
             [&](const QString& name) { return !values.value(name).isEmpty(); }));
}

} // namespace celsmith
