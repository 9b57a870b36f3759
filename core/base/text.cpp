#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>
#include <vector>

namespace celsmith {
namespace {

int editDistance(const QString& a, const QString& b) {
    std::vector<int> row(size_t(b.size()) + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        int diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const int replaced = diagonal + (letter == b[qsizetype(i) - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString unknownName(const QString& name, const QStringList& known) {
    const QString shown = name.left(80).replace('\n', ' ');
    const auto distance = [&](const QString& other) { return editDistance(shown.toLower(), other.toLower()); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end()) {
        return QString("\"%1\" is unknown").arg(shown);
    }
    if (distance(*nearest) <= 2) {
        return QString("\"%1\" is unknown; did you mean \"%2\"?").arg(shown, *nearest);
    }
    return QString("\"%1\" is unknown; choose from %2").arg(shown, known.mid(0, 60).join(", "));
}

QString plainName(const QString& text, const QString& fallback) {
    static const QRegularExpression others("[^A-Za-z0-9]+");
    const QString name = text.left(64).split(others, Qt::SkipEmptyParts).join('_');
    return name.isEmpty() ? fallback : name;
}

QString briefList(const QStringList& names) {
    constexpr qsizetype most = 5;
    return names.mid(0, most).join(", ") +
           (names.size() > most ? QString(" and %1 more").arg(names.size() - most) : "");
}

QString snakeCase(const QString& camelCase) {
    QString name;
    for (const QChar letter : camelCase) {
        name += letter.isUpper() ? QString('_') + letter.toLower() : QString(letter);
    }
    return name;
}

QString withoutNumber(QString name) {
    static const QRegularExpression numbering(R"(_\d+$)");
    return name.remove(numbering);
}

QString UniqueNames::take(const QString& wanted) {
    QString name = wanted;
    while (m_uses.contains(name.toLower())) {
        name = wanted + m_separator + QString::number(++m_uses[wanted.toLower()]);
    }
    m_uses.insert(name.toLower(), 1);
    return name;
}

QString labelOf(const QString& id) {
    return (id.left(1).toUpper() + id.mid(1)).replace('_', ' ').replace("olor", "olour");
}

} // namespace celsmith
