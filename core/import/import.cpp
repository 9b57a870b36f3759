#include "core/import/import.h"

#include "core/base/blender.h"
#include "core/import/blender_import.h"
#include "core/import/helper_process.h"
#include "core/import/limits.h"
#include "core/import/scene_cache.h"
#include "core/import/scene_transfer.h"
#include "core/scene/anatomy.h"

#include <QFileInfo>

namespace celsmith {
namespace {

constexpr auto readerName = "celsmith-reader";

/// `converted` is a GLB to read in its place, or empty. Null if the reader has left the scene in the cache's `entry`.
Result<std::shared_ptr<Scene>> runReader(const ModelSource& source, const Progress& progress, const QString& converted,
                                         const QString& entry) {
    double done = 0;
    const auto isWanted = [&] { return !progress || progress(done); };
    try {
        HelperProcess reader(helperProgram(readerName), {}, patienceFor(converted.isEmpty() ? source.path : converted),
                             isWanted);
        Sender<HelperProcess>(reader).send(source.path, source.options, converted, entry);
        Receiver<HelperProcess> answers(reader);
        ReaderMessage message{};
        while ((message = answers.receive<ReaderMessage>()) == ReaderMessage::Progress) {
            answers(done);
        }
        if (message == ReaderMessage::Failure) {
            return failure(answers.receive<QString>());
        }
        if (message == ReaderMessage::Kept) {
            return nullptr;
        }
        auto scene = std::make_shared<Scene>();
        SceneTransfer(answers).pass(*scene);
        return scene;
    } catch (const HelperProcess::Stopped& stopped) {
        return failure(stopped.cause);
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory for it");
    }
}

Result<std::shared_ptr<Scene>> askReader(const QString& path, const Progress& progress, const ImportOptions& options,
                                         const QString& converted = {}) {
    const ModelSource source{path, options};
    const QString entry = sceneCacheEntry(source, converted, helperProgram(readerName));
    if (auto known = recallScene(entry)) {
        return known;
    }
    return runReader(source, progress, converted, entry).and_then([&](const std::shared_ptr<Scene>& sent) {
        const auto scene = sent ? sent : recallScene(entry);
        // The model may have been saved again meanwhile.
        return scene ? Result<std::shared_ptr<Scene>>(scene) : runReader(source, progress, converted, {});
    });
}

bool hasTextures(const Scene& scene) {
    return !scene.missingTextures.isEmpty() ||
           std::ranges::any_of(scene.materials, [](const ModelMaterial& it) { return it.baseMap.image != nullptr; });
}

/// Assimp reads a .blend from before about 2.8, so that needs no Blender.
Result<std::shared_ptr<Scene>> readWithoutBlender(const QString& path, const Progress& progress,
                                                  const ImportOptions& options) {
    if (!path.endsWith(".blend", Qt::CaseInsensitive)) {
        return failure(adviceWithoutBlender());
    }
    return askReader(path, progress, options).transform_error([](const Error& error) {
        return error.kind == Error::Kind::Cancelled ? error : Error(adviceWithoutBlender());
    });
}

Result<std::shared_ptr<Scene>> readThroughBlender(const QString& path, const Progress& progress,
                                                  const ImportOptions& options) {
    if (blenderProgram().isEmpty()) {
        return readWithoutBlender(path, progress, options);
    }
    constexpr double blendersShare = 0.8;
    const Progress converting = [&](double done) { return !progress || progress(done * blendersShare); };
    const Progress reading = [&](double done) { return !progress || progress(std::lerp(blendersShare, 1, done)); };
    return convertInBlender(path, options.scene, converting).and_then([&](const Conversion& made) {
        if (made.hasLostTextures) {
            if (auto textured = askReader(path, reading, options); textured && hasTextures(**textured)) {
                (*textured)->notes << "it is read without Blender, which would lose its old textures";
                return textured;
            }
        }
        return askReader(path, reading, options, made.glb).transform([&](const std::shared_ptr<Scene>& scene) {
            scene->sidecarFiles = made.files;
            scene->notes += made.notes;
            scene->sceneNames = made.sceneNames.size() > 1 ? made.sceneNames : QStringList();
            return scene;
        });
    });
}

} // namespace

Result<std::shared_ptr<const Scene>> importModel(const QString& path, const Progress& progress,
                                                 const ImportOptions& options) {
    const QString file = path.isEmpty() ? sampleModelPath : path;
    if (!QFileInfo(file).isFile()) {
        return failure(file + ": there is no such file");
    }
    const QString whole = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    const auto scene =
        opensThroughBlender(whole) ? readThroughBlender(whole, progress, options) : askReader(whole, progress, options);
    if (!scene) {
        return failure(
            {QString("%1: cannot be read as a %2: %3")
                 .arg(file, options.isMotion ? "motion" : "model", scene.error().message.simplified().left(400)),
             scene.error().kind});
    }
    if (!options.isMotion) {
        findAnatomy(**scene);
    }
    if (progress) {
        progress(1);
    }
    return *scene;
}

QStringList modelFilePatterns() {
    static const QStringList patterns = [] {
        try {
            HelperProcess reader(helperProgram(readerName), {"--patterns"}, patienceFor({}));
            return Receiver<HelperProcess>(reader).receive<QStringList>();
        } catch (const HelperProcess::Stopped&) {
            // Opening any file then gives the cause.
            return QStringList("*");
        }
    }();
    return patterns;
}

} // namespace celsmith
