#include "core/import/import.h"

#include "core/import/helper_process.h"
#include "core/import/scene_transfer.h"
#include "core/scene/anatomy.h"

#include <QFileInfo>

namespace celsmith {
namespace {

constexpr auto readerName = "celsmith-reader";

/// The longest that one step of reading may take.
std::chrono::seconds patienceFor(const QString& path) {
    constexpr qint64 slowestBytesASecond = 200'000;
    return std::chrono::seconds(60 + QFileInfo(path).size() / slowestBytesASecond);
}

Result<std::shared_ptr<Scene>> askReader(const QString& path, const Progress& progress, const ImportOptions& options) {
    double done = 0;
    const auto isWanted = [&] { return !progress || progress(done); };
    try {
        HelperProcess reader(helperProgram(readerName), {}, patienceFor(path), isWanted);
        Sender<HelperProcess>(reader).send(path, options);
        Receiver<HelperProcess> answers(reader);
        ReaderMessage message{};
        while ((message = answers.receive<ReaderMessage>()) == ReaderMessage::Progress) {
            answers(done);
        }
        if (message == ReaderMessage::Failure) {
            return failure(answers.receive<QString>());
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

} // namespace

Result<std::shared_ptr<const Scene>> importModel(const QString& path, const Progress& progress,
                                                 const ImportOptions& options) {
    const QString file = path.isEmpty() ? sampleModelPath : path;
    if (!QFileInfo(file).isFile()) {
        return failure(file + ": there is no such file");
    }
    const auto scene = askReader(path.isEmpty() ? path : QFileInfo(path).absoluteFilePath(), progress, options);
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
