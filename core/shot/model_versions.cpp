#include "core/shot/model_versions.h"

#include "core/base/files.h"
#include "core/import/import.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

namespace celsmith {
namespace {

/// `Hero_v2 (1).fbx` gives `hero`.
QString stemWithoutVersion(const QString& path) {
    static const QRegularExpression version(R"((?:[\W_]*(?:v?\d+\)?|final|new|old|copy|fixed))+$)");
    return QFileInfo(path).completeBaseName().toLower().remove(version);
}

/// Of its meshes' objects and materials, less those that programs give by default.
QSet<QString> tellingNames(const Scene& scene) {
    static const QRegularExpression byDefault(
        R"(^(default\w*|material|object|mesh|nodes|cube|plane|sphere|lambert)[\W\d_]*$)",
        QRegularExpression::CaseInsensitiveOption);
    QSet<QString> names;
    for (const Instance& instance : scene.instances) {
        names << scene.objects[size_t(instance.object)].name << scene.materials[instance.material()].name;
    }
    names.removeIf([](const QString& name) { return name.contains(byDefault); });
    return names;
}

} // namespace

bool areVersionsOfOneModel(const Scene& first, const Scene& second) {
    if (first.path == second.path || isSameFile(first.path, second.path)) {
        return true;
    }
    const QSet<QString> firstNames = tellingNames(first);
    const QSet<QString> secondNames = tellingNames(second);
    const qsizetype shared = (firstNames & secondNames).size();
    const qsizetype most = std::max(firstNames.size(), secondNames.size());
    return stemWithoutVersion(first.path) == stemWithoutVersion(second.path) ? shared > 0 || most == 0
                                                                             : 2 * shared > most;
}

Result<std::shared_ptr<const Scene>> importModelFor(const Look& look, const QString& path, const Progress& progress,
                                                    std::shared_ptr<const Scene> own) {
    if (look.model.value_or(path) == path || isSameFile(*look.model, path)) {
        return importModel(path, progress, look.importOptions);
    }
    return importModel(path, progress).and_then([&](const std::shared_ptr<const Scene>& scene) {
        ImportOptions carried = look.importOptions;
        carried.relinks.removeIf([&](const auto& entry) { return !scene->missingTextures.contains(entry.key()); });
        carried.scene = scene->sceneNames.contains(carried.scene) ? carried.scene : QString();
        carried.materialVariant =
            scene->materialVariants.contains(carried.materialVariant) ? carried.materialVariant : QString();
        if (carried == ImportOptions()) {
            return Result<std::shared_ptr<const Scene>>(scene);
        }
        own = own ? own : importModel(*look.model, progress).value_or(nullptr);
        // If the look's own model is gone, this is where it went.
        return !own || areVersionsOfOneModel(*own, *scene) ? importModel(path, progress, carried) : scene;
    });
}

} // namespace celsmith
