#include "core/import/blender_import.h"

#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/import/file_stamps.h"
#include "core/import/helper_process.h"
#include "core/import/limits.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace celsmith {
namespace {

constexpr auto scriptFolder = "resources/import/blender/";
constexpr qint64 largestCache = qint64(4) << 30;

/// What the script calls the format, by suffix.
const QMap<QString, QString>& kindsForBlender() {
    static const QMap<QString, QString> kinds{{"blend", "blend"}, {"usd", "usd"},  {"usda", "usd"},
                                              {"usdc", "usd"},    {"usdz", "usd"}, {"abc", "alembic"}};
    return kinds;
}

QMap<QString, QString> conversionScripts() {
    QMap<QString, QString> scripts;
    for (const QString& name : QDir(QString(":/") + scriptFolder).entryList({"*.py"})) {
        scripts[name] = builtInText(scriptFolder + name);
    }
    return scripts;
}

/// The next of the script's lines, among all else that Blender prints.
Json nextAnswer(HelperProcess& blender) {
    const QByteArray mark = "celsmith:";
    QByteArray line;
    for (char letter = 0; letter != '\n' || !line.startsWith(mark);) {
        if (letter == '\n') {
            line.clear();
        }
        blender.read(&letter, 1);
        line += letter;
    }
    return Json::parse(line.begin() + mark.size(), line.end(), nullptr, false);
}

/// Gives the script's result. `work` is a folder for its files.
Result<Json> runConversion(const QString& path, const QString& scene, const QDir& work, const Progress& progress) {
    QMap<QString, QString> files = conversionScripts();
    files["request.json"] = printJson({{"path", path},
                                       {"kind", kindsForBlender()[QFileInfo(path).suffix().toLower()]},
                                       {"scene", scene},
                                       {"output", work.filePath("model.glb")},
                                       {"most_triangles", mostTriangles},
                                       {"most_objects", mostObjects}});
    for (const auto& [name, text] : files.asKeyValueRange()) {
        if (const auto written = writeAtomically(work.filePath(name), text.toUtf8()); !written) {
            return failure(written.error());
        }
    }
    double done = 0;
    const auto isWanted = [&] { return !progress || progress(done); };
    try {
        HelperProcess blender(blenderProgram(),
                              {"--background", "--factory-startup", "--disable-autoexec", "--disable-crash-handler",
                               "--python-exit-code", "1", "--python", work.filePath("convert.py"), "--",
                               work.filePath("request.json")},
                              patienceFor(path), isWanted);
        while (isWanted()) {
            const Json answer = nextAnswer(blender);
            if (answer.contains("failure")) {
                return failure(answer["failure"].get<QString>());
            }
            if (answer.contains("result")) {
                return answer["result"];
            }
            done = answer.contains("done") ? answer["done"].get<double>() : done;
        }
        return failure(cancellation());
    } catch (const HelperProcess::Stopped& stopped) {
        return failure(stopped.hasCrashed
                           ? Error("Blender crashed on it: it is damaged, or needs more memory than the limit")
                           : stopped.cause);
    }
}

/// Removes earlier conversions of that source, and then the oldest of all until the rest fit.
void pruneCache(const QDir& cache, const QString& source, const QString& kept) {
    qint64 total = 0;
    for (const QFileInfo& file : cache.entryInfoList({"*.glb"}, QDir::Files, QDir::Time)) {
        const QString entry = file.completeBaseName();
        total += entry.startsWith(source) ? 0 : file.size();
        if (entry != kept && (entry.startsWith(source) || total > largestCache)) {
            QFile::remove(cache.filePath(entry + ".json"));
            QFile::remove(file.filePath());
        }
    }
}

std::optional<Conversion> conversionOf(const Json& record, const QString& entry) {
    try {
        const auto list = [&](const char* key) {
            return record.at(key).get<std::vector<QString>>() | std::ranges::to<QStringList>();
        };
        return Conversion{entry + ".glb", list("files"), list("notes"), list("scenes"),
                          record.at("has_lost_textures").get<bool>()};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace

QStringList patternsOfBlender() {
    QStringList patterns = kindsForBlender().keys();
    std::ranges::for_each(patterns, [](QString& suffix) { suffix.prepend("*."); });
    return patterns;
}

bool opensThroughBlender(const QString& path) {
    return kindsForBlender().contains(QFileInfo(path).suffix().toLower());
}

QString adviceWithoutBlender() {
    return "it opens through Blender, which was not found. Install Blender 4.2 or later from blender.org, and put it "
           "on the path or name it under File > Blender or in CELSMITH_BLENDER; or export the model as glTF or FBX";
}

Result<Conversion> convertInBlender(const QString& path, const QString& scene, const Progress& progress) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.size() == 0) {
        return failure(file.isOpen() ? "it is empty" : file.errorString());
    }
    if (const auto isWhole = checkNotLfsPointer(file.read(64)); !isWhole) {
        return failure(isWhole.error());
    }
    file.close();
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/blender");
    const QString source = shortHash({path, scene});
    const QString name = source + shortHash(QStringList{stampOf({path, blenderProgram()}), blenderProgram()} +
                                            conversionScripts().values());
    const QString entry = cache.filePath(name);
    const Json kept = readText(entry + ".json", 1 << 26).and_then(parseJson).value_or(Json());
    if (const auto known = conversionOf(kept, entry);
        known && QFile::exists(known->glb) && member(kept, "stamp") == Json(stampOf(known->files))) {
        return *known;
    }

    cache.mkpath(".");
    const QTemporaryDir work(cache.filePath("work-XXXXXX"));
    if (!work.isValid()) {
        return failure(cache.path() + " cannot be written: " + work.errorString());
    }
    return runConversion(path, scene, work.path(), progress).and_then([&](Json record) -> Result<Conversion> {
        const auto made = conversionOf(record, entry);
        std::error_code fault;
        std::filesystem::rename(QFileInfo(work.filePath("model.glb")).filesystemFilePath(),
                                QFileInfo(entry + ".glb").filesystemFilePath(), fault);
        if (!made || fault) {
            return failure("Blender gave no model");
        }
        record["stamp"] = stampOf(made->files);
        pruneCache(cache, source, name);
        return writeAtomically(entry + ".json", printJson(record)).transform([&] { return *made; });
    });
}

} // namespace celsmith
