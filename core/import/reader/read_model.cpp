#include "core/import/reader/read_model.h"

#include "core/base/files.h"
#include "core/import/blender_import.h"
#include "core/import/import.h"
#include "core/import/reader/assimp/assimp_reader.h"
#include "core/import/reader/fbx/fbx_reader.h"
#include "core/import/reader/gltf/gltf_reader.h"
#include "core/import/reader/memory_limit.h"
#include "core/import/reader/pmx_reader.h"
#include "core/look/io/look_format.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace celsmith {
namespace {

void readByFormat(const QString& path, SceneBuilder& builder) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        refuse(file.errorString());
    }
    require(file.size() > 0, "it is empty");
    allowMemoryForFile(file.size());
    const QByteArray start = file.read(4096);
    if (const auto isWhole = checkNotLfsPointer(start); !isWhole) {
        refuse(isWhole.error().message);
    }
    require(!start.contains(QByteArray("\"") + lookFormatName + '"') &&
                !path.endsWith(".look.json", Qt::CaseInsensitive),
            "it is a look, and not a model; on the command line it goes after --look");
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (start.startsWith("PMX ")) {
        readPmx(start + file.readAll(), builder);
    } else if (start.startsWith("Kaydara FBX") || start.startsWith("; FBX") ||
               (suffix == "fbx" && !start.startsWith("glTF"))) {
        readFbx(start + file.readAll(), builder);
    } else if (start.startsWith("glTF") || QStringList{"gltf", "glb", "vrm", "vrma"}.contains(suffix)) {
        readGltf(path, builder);
    } else {
        readThroughAssimp(path, builder);
    }
}

} // namespace

Result<QStringList> readModel(Scene& scene, const QString& converted, const ReadProgress& progress) {
    limitMemory();
    QString cause;
    try {
        SceneBuilder builder(scene, progress);
        const QString path = !converted.isEmpty() ? converted : scene.path.isEmpty() ? sampleModelPath : scene.path;
        readByFormat(path, builder);
        QStringList consulted = QStringList(path) + scene.files() + scene.options.relinks.values() +
                                builder.placesSearched + builder.textures().placesSearched();
        consulted.removeDuplicates();
        return consulted;
    } catch (const std::exception& error) {
        cause = QString::fromUtf8(error.what());
    }
    // Assimp hands on only the text of what it catches.
    if (cause.contains("bad_alloc")) {
        return failure(
            QString("reading it needs more than %1 MB of memory; it may be damaged").arg(allowedMemory() >> 20));
    }
    static const QRegularExpression jsonErrorCode(R"(^\[[\w.]+\] )");
    return failure(cause.remove(jsonErrorCode));
}

QStringList readablePatterns() {
    QStringList patterns = assimpPatterns() + patternsOfBlender() + QStringList{"*.gltf", "*.glb", "*.vrm", "*.pmx"};
    patterns.removeDuplicates();
    return patterns;
}

} // namespace celsmith
