#include "core/base/json_lines.h"

#include "core/base/json.h"

#include <QHash>

#include <sstream>

namespace celsmith {
namespace {

struct PlaceLines {
    QHash<QString, int> ofPlaces;
    int ofRepeat = 0;
};

PlaceLines linesOfPlaces(const QString& text) {
    constexpr int deepest = 32;
    constexpr int mostPlaces = 10000;
    const QByteArray bytes = text.toUtf8();
    std::istringstream stream(bytes.toStdString());
    PlaceLines lines;
    QStringList path;
    QList<int> nextIndices; // For each open array; -1 for an object.
    qsizetype counted = 0;
    int line = 1;
    const auto note = [&](const QString& step) {
        // The parser has read the token, and after a number one letter more.
        const qsizetype read = std::max<qsizetype>(
            stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - std::streampos(1), counted);
        line += int(QByteArrayView(bytes).first(read).sliced(std::exchange(counted, read)).count('\n'));
        path = path.mid(0, nextIndices.size() - 1) << step;
        lines.ofRepeat = lines.ofRepeat == 0 && lines.ofPlaces.contains(path.join('.')) ? line : lines.ofRepeat;
        lines.ofPlaces.insert(path.join('.'), line);
    };
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        using enum Json::parse_event_t;
        if (depth > deepest || lines.ofPlaces.size() > mostPlaces) {
            throw std::length_error("too large");
        }
        if (event == object_end || event == array_end) {
            nextIndices.removeLast();
        } else if (event == key) {
            note(parsed.get<QString>());
        } else if (!nextIndices.isEmpty() && nextIndices.last() >= 0) {
            note(QString::number(nextIndices.last()++));
        }
        if (event == object_start || event == array_start) {
            nextIndices << (event == array_start ? 0 : -1);
        }
        return true;
    };
    try {
        std::ignore = Json::parse(stream, watch);
    } catch (const std::exception&) {
        return lines; // Those before the fault.
    }
    return lines;
}

} // namespace

int lineOfPlace(const QString& text, const QString& place) {
    const PlaceLines lines = linesOfPlaces(text);
    QString nearest = place;
    while (!nearest.isEmpty() && !lines.ofPlaces.contains(nearest)) {
        nearest.truncate(nearest.lastIndexOf('.'));
    }
    return lines.ofPlaces.value(nearest, 1);
}

int lineOfRepeatedKey(const QString& text) {
    return std::max(linesOfPlaces(text).ofRepeat, 1);
}

} // namespace celsmith
