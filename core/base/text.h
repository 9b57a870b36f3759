#pragma once

#include <QMap>
#include <QSet>
#include <QStringList>

namespace celsmith {

/// `"widht" is unknown; did you mean "width"?`, or the known names when none is close.
QString unknownName(const QString& name, const QStringList& known);

/// ASCII letters, digits and single underscores only: safe as an identifier or a file name.
QString plainName(const QString& text, const QString& fallback);

/// `a, b, c and 12 more`.
QString briefList(const QStringList& names);

QString snakeCase(const QString& camelCase);

/// `line_color` gives `Line colour`.
QString labelOf(const QString& id);

/// `rim` for `rim_2`.
QString withoutNumber(QString name);

/// Hands out each name once, numbering repeats. Letter case does not count, as on some file systems.
class UniqueNames {
public:
    explicit UniqueNames(QString separator = "_") : m_separator(std::move(separator)) {}
    QString take(const QString& wanted);

private:
    QString m_separator;
    QMap<QString, int> m_uses;
};

} // namespace celsmith
