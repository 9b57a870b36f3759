#pragma once

#include "core/base/result.h"

#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(nlohmann::ordered_json& json, const QString& text) { json = text.toStdString(); }
    static void from_json(const nlohmann::ordered_json& json, QString& text) {
        text = QString::fromStdString(json.get<std::string>());
    }
};

namespace celsmith {

using Json = nlohmann::ordered_json;

/// Refuses a key given twice, since one of its values would be lost.
Result<Json> parseJson(const QString& text);

/// A file of the program's own resources.
Json builtInJson(const QString& path);

/// Fails unless `json` is an object whose keys are all in `known` and include all of `required`.
Result<> checkKeys(const Json& json, const QStringList& known, const QStringList& required = {});

/// `owner[key]`, or null if there is none. Unlike `Json::value`, it copies nothing.
const Json& member(const Json& owner, const char* key);

QByteArray printJson(const Json& json);

} // namespace celsmith
