#pragma once

#include "core/nodes/value_json.h"

#include <QPoint>

namespace celsmith::reading {

/// Thrown only while a look is read, to leave the many levels of a document at the first fault.
struct Fault {
    QString place;
    QString cause;
};

template <typename T>
T require(Result<T> result, const QString& place) {
    if (!result) {
        throw Fault{place, result.error().message};
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

inline void check(bool holds, const QString& place, const QString& cause) {
    if (!holds) {
        throw Fault{place, cause};
    }
}

inline QString text(const Json& json, const QString& place) {
    check(json.is_string(), place, "expected text in quotes");
    return json.get<QString>();
}

template <typename T>
T valueOf(const Port& port, const Json& json, const QString& place) {
    return std::get<T>(require(valueFromJson(port, json, {}), place));
}

void forEachIn(const Json& json, const char* key, const auto& read) {
    const Json entries = json.value(key, Json::object());
    check(entries.is_object(), key, "expected an object in braces");
    for (const auto& [name, value] : entries.items()) {
        read(QString::fromStdString(name), value, QString(key) + '.' + QString::fromStdString(name).simplified());
    }
}

inline QStringList texts(const Json& json, const char* key, const QString& place) {
    QStringList list;
    for (const Json& item : json.value(key, Json::array())) {
        list << text(item, place);
    }
    return list;
}

inline QPoint readPair(const Json& json, const QString& place) {
    check(json.is_array() && json.size() == 2, place, "expected two numbers");
    const Port coordinate{.range = {-1e7, 1e7}};
    return {qRound(valueOf<double>(coordinate, json[0], place)), qRound(valueOf<double>(coordinate, json[1], place))};
}

/// Gives the place of a fault within `place`.
void readWithin(const QString& place, const auto& read) {
    try {
        read();
    } catch (const Fault& fault) {
        throw Fault{place + '.' + fault.place, fault.cause};
    }
}

} // namespace celsmith::reading
