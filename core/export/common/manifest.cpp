#include "core/export/common/manifest.h"

#include "core/base/files.h"

#include <QtEndian>

namespace celsmith {
namespace {

constexpr auto exportsKey = ".exports";

/// The model's path, both whole and from the folder, so that either may move. Neither is given away.
Json sourceOf(const Export& made, const QDir& folder) {
    const bool isFile = QDir::isAbsolutePath(made.model);
    const QString path = isFile ? realPath(made.model) : made.model;
    const QString fromFolder = isFile ? QDir(realPath(folder.absolutePath())).relativeFilePath(path) : path;
    return {{"target", made.target},
            {"shares", made.sharing.has_value()},
            {"model", fingerprint(path.toUtf8())},
            {"model_from_here", fingerprint(fromFolder.toUtf8())}};
}

QStringList nodeNamesIn(const QByteArray& glb) {
    constexpr qsizetype lengthAt = 12;
    constexpr qsizetype jsonAt = 20;
    const QByteArray text =
        glb.size() < jsonAt ? QByteArray() : glb.mid(jsonAt, qFromLittleEndian<quint32>(glb.data() + lengthAt));
    const Json json = Json::parse(text.begin(), text.end(), nullptr, false);
    QStringList names;
    for (const Json& node : member(json, "nodes")) {
        names << QString::fromStdString(member(node, "name").dump());
    }
    return names;
}

/// For a manifest that names no source: the target shows in the files, and the model in its objects.
bool seemsSameExport(const Export& made, const QStringList& earlier, const QDir& folder) {
    bool sharesTarget = false;
    bool sharesModel = false;
    for (const QString& path : earlier) {
        if (path.endsWith(".glb")) {
            // Only one of the two may have the ground.
            QStringList names = nodeNamesIn(
                readBytes(folder.filePath(path), std::numeric_limits<qint32>::max()).value_or(QByteArray()));
            names.removeAll("\"Ground\"");
            for (const auto& [own, bytes] : made.files.asKeyValueRange()) {
                QStringList ours = own.endsWith(".glb") ? nodeNamesIn(bytes) : QStringList();
                ours.removeAll("\"Ground\"");
                sharesModel |= !ours.isEmpty() && ours == names;
            }
        } else if (!path.endsWith(".png") && !path.endsWith(".md")) {
            sharesTarget |= made.files.contains(path);
        }
    }
    return sharesTarget && sharesModel;
}

} // namespace

Manifest::Manifest(const QDir& folder, const Export& made) : own{sourceOf(made, folder)} {
    const Json json = readText(folder.filePath(fileName), 16 << 20).and_then(parseJson).value_or(Json::object());
    for (const auto& [key, value] : json.items()) {
        const QString path = QDir::cleanPath(QString::fromStdString(key));
        if (value.is_string() && !QDir::isAbsolutePath(path) && !path.startsWith("..")) {
            fingerprints[path] = value.get<QString>();
        }
    }
    std::vector<Entry> entries;
    for (const Json& listed : member(json, exportsKey)) {
        Entry& entry = entries.emplace_back(member(listed, "source"));
        for (const Json& path : member(listed, "files")) {
            if (path.is_string() && fingerprints.contains(path.get<QString>())) {
                entry.files << path.get<QString>();
            }
        }
    }
    if (entries.empty() && !fingerprints.isEmpty()) {
        entries.push_back({member(json, ".source"), fingerprints.keys()});
    }
    for (const Entry& entry : entries) {
        const auto agreesOn = [&](const char* key) { return member(entry.source, key) == own.source[key]; };
        if (entry.source.is_null() ? seemsSameExport(made, entry.files, folder)
                                   : agreesOn("target") && (agreesOn("model") || agreesOn("model_from_here"))) {
            own.files += entry.files;
        } else {
            others.push_back(entry);
        }
    }
}

bool Manifest::canShareWith(const Entry& other) const {
    return own.source["shares"] == true && member(other.source, "shares") == true &&
           member(other.source, "target") == own.source["target"];
}

QByteArray Manifest::print() const {
    Json json;
    std::vector<Entry> entries = others;
    entries.push_back(own);
    for (const Entry& entry : entries) {
        json[exportsKey].push_back(
            {{"source", entry.source}, {"files", std::vector(entry.files.begin(), entry.files.end())}});
    }
    for (const Entry& entry : entries) {
        std::ranges::for_each(entry.files, [&](const QString& path) { json[path.toStdString()] = fingerprints[path]; });
    }
    return printJson(json);
}

} // namespace celsmith
