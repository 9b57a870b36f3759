#include "core/look/presets/library.h"

#include "core/base/text.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/presets.h"

#include <QDirIterator>
#include <QMutex>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace celsmith {
namespace {

std::pair<LookKind, QString> libraryOrder(const Preset& preset) {
    return {preset.contents.kind, preset.name.toLower()};
}

QString builtInPath(LookKind kind, const QString& name) {
    return QString(":/resources/presets/%1s/%2").arg(lookKindNames()[int(kind)], presetFileName(name));
}

} // namespace

std::vector<Preset> presetsIn(const QString& folder, QStringList& faults) {
    std::vector<Preset> presets;
    QDirIterator files(folder, {QString('*') + lookFileSuffix}, QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        const QFileInfo file = files.nextFileInfo();
        if (auto contents = loadLook(file.filePath())) {
            presets.push_back(
                {file.fileName().chopped(qsizetype(qstrlen(lookFileSuffix))), file.filePath(), *contents});
        } else {
            faults << contents.error().message;
        }
    }
    std::ranges::sort(presets, {}, libraryOrder);
    return presets;
}

const std::vector<Preset>& builtInPresets() {
    static const auto presets = [] {
        QStringList faults;
        auto found = presetsIn(":/resources/presets", faults);
        if (!faults.isEmpty()) {
            qFatal("%s", qPrintable(faults.join('\n')));
        }
        // The materials of the anime look are presets too, unless one of that name has a file.
        const Look anime = std::ranges::find(found, "anime", &Preset::name)->contents;
        for (const Node* material : anime.materials()) {
            if (QFile::exists(builtInPath(LookKind::Material, qPrintable(material->id)))) {
                continue;
            }
            Look preset = *extractPreset(anime, LookKind::Material, material->id);
            preset.tags = {"anime", "character"};
            preset.description = QString("The %1 of the anime look.").arg(material->id);
            found.push_back({material->id, ":/", preset});
        }
        std::ranges::sort(found, {}, libraryOrder);
        return found;
    }();
    return presets;
}

const Look& builtInPreset(LookKind kind, const char* name) {
    // Most runs need only two or three, so each is read when it is first asked for.
    static QMutex mutex;
    static std::map<QString, Look> read;
    if (const QString path = builtInPath(kind, name); QFile::exists(path)) {
        const QMutexLocker lock(&mutex);
        return read.contains(path) ? read[path] : read[path] = loadLook(path).value();
    }
    for (const Preset& preset : builtInPresets()) {
        if (preset.contents.kind == kind && preset.name == name) {
            return preset.contents;
        }
    }
    qFatal("No built-in preset is called %s", name);
}

QString userPresetFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/presets";
}

QString studioPresetFolder() {
    return qEnvironmentVariable("CELSMITH_STUDIO", QSettings().value("studio_presets").toString());
}

void setStudioPresetFolder(const QString& folder) {
    QSettings().setValue("studio_presets", folder);
}

QString presetFileName(const QString& name) {
    static const QRegularExpression unsafe(R"([\x00-\x1f/\\:*?"<>|]|^\.+)");
    return name.trimmed().left(60).replace(unsafe, "_") + lookFileSuffix;
}

QString userPresetPath(LookKind kind, const QString& name) {
    return QString("%1/%2s/%3").arg(userPresetFolder(), lookKindNames()[int(kind)], presetFileName(name));
}

bool isPresetName(const QString& nameOrPath) {
    return !QFileInfo(nameOrPath).isFile() && !nameOrPath.contains('.') && !nameOrPath.contains('/');
}

Result<Look> findLook(const QString& nameOrPath) {
    if (QFile::exists(builtInPath(LookKind::Look, nameOrPath))) {
        return builtInPreset(LookKind::Look, qPrintable(nameOrPath));
    }
    if (isPresetName(nameOrPath)) {
        QStringList names;
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                names << preset.name;
            }
        }
        return failure("the look " + unknownName(nameOrPath, names));
    }
    return loadLook(nameOrPath).and_then([&](Look look) -> Result<Look> {
        if (look.kind != LookKind::Look) {
            return failure(QString("%1: kind: this is a preset of the kind \"%2\", not a whole look")
                               .arg(nameOrPath, lookKindNames()[int(look.kind)]));
        }
        return look;
    });
}

Result<Look> findPreset(const QString& nameOrPath) {
    QMap<QString, const Preset*> byName;
    for (const Preset& preset : builtInPresets()) {
        byName[lookKindNames()[int(preset.contents.kind)] + '/' + preset.name] = &preset;
    }
    QStringList matches = byName.keys();
    matches.removeIf([&](const QString& name) { return name != nameOrPath && name.section('/', 1) != nameOrPath; });
    if (matches.size() > 1) {
        return failure(QString("\"%1\" could be %2").arg(nameOrPath, matches.join(" or ")));
    }
    if (!matches.isEmpty()) {
        return byName[matches.first()]->contents;
    }
    return nameOrPath.contains('.') ? loadLook(nameOrPath)
                                    : failure("the preset " + unknownName(nameOrPath, byName.keys()));
}

} // namespace celsmith
