#include "core/base/json.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <set>

namespace celsmith {

namespace {

/// Names the two slips that other languages allow. `at` is the byte that the parser stopped on.
std::optional<QString> habitAt(const QByteArray& text, qsizetype at) {
    const QString line = QString("line %1: ").arg(text.left(at).count('\n') + 1);
    const QByteArray rest = text.mid(std::max<qsizetype>(at, 0), 2);
    if (rest == "//" || rest == "/*" || rest.startsWith('#')) {
        return line + "JSON allows no comments; remove this one";
    }
    if ((rest.startsWith('}') || rest.startsWith(']')) && text.left(at).trimmed().endsWith(',')) {
        return line + QString("JSON allows no trailing comma; remove the one before \"%1\"").arg(rest[0]);
    }
    return std::nullopt;
}

QString causeOf(const Json::exception& error) {
    return QString::fromUtf8(error.what()).section("] ", 1).remove("parse error at ").left(300);
}

} // namespace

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
    } catch (const Json::parse_error& error) {
        return failure(habitAt(text.toUtf8(), qsizetype(error.byte) - 1).value_or(causeOf(error)));
    } catch (const Json::exception& error) {
        return failure(causeOf(error));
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

const Json& member(const Json& owner, const char* key) {
    static const Json none;
    const auto found = owner.find(key);
    return found == owner.end() ? none : *found;
}

QByteArray printJson(const Json& json) {
    return QByteArray::fromStdString(json.dump(2)) + '\n';
}

Json builtInJson(const QString& path) {
    return Json::parse(builtInText(path).toStdString());
}

} // namespace celsmith
