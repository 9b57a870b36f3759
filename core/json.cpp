#include "core/json.h"

#include "core/text.h"

#include <set>

namespace celsmith {

Result<Json> parseJson(const QString& text) {
    constexpr int deepestNesting = 32;
    constexpr size_t mostKeys = 10000;
    std::vector<std::set<std::string>> openObjects;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > deepestNesting) {
            throw std::runtime_error("brackets are nested more than " + std::to_string(deepestNesting) + " deep");
        }
        if (!openObjects.empty() && openObjects.back().size() > mostKeys) {
            throw std::runtime_error("an object has more than " + std::to_string(mostKeys) + " keys");
        }
        if (event == Json::parse_event_t::object_start) {
            openObjects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            openObjects.pop_back();
        } else if (event == Json::parse_event_t::key && !openObjects.back().insert(parsed.get<std::string>()).second) {
            throw std::runtime_error("the key " + parsed.dump() + " is given twice in one object");
        }
        return true;
    };
    try {
        return Json::parse(text.toStdString(), watch);
    } catch (const Json::exception& error) {
        return failure(QString::fromUtf8(error.what()).section("] ", 1).remove("parse error at ").left(300));
    } catch (const std::runtime_error& error) {
        return failure(QString::fromUtf8(error.what()));
    }
}

Result<> checkKeys(const Json& json, const QStringList& known, const QStringList& required) {
    if (!json.is_object()) {
        return failure(QString("expected an object in braces, found %1").arg(json.type_name()));
    }
    for (const auto& item : json.items()) {
        if (const QString key = QString::fromStdString(item.key()); !known.contains(key)) {
            return failure(unknownName(key, known));
        }
    }
    for (const QString& key : required) {
        if (!json.contains(key.toStdString())) {
            return failure(QString("\"%1\" is missing").arg(key));
        }
    }
    return {};
}

QByteArray printJson(const Json& json) {
    return QByteArray::fromStdString(json.dump(2)) + '\n';
}

} // namespace celsmith
