// celsmith-reader: reads one model under the limits, and hands the scene to the Celsmith that started it.
// core/import/import.cpp is the other end.

#include "core/import/helper_process.h"
#include "core/import/reader/read_model.h"
#include "core/import/scene_cache.h"
#include "core/import/scene_transfer.h"

#include <QCoreApplication>

using namespace celsmith;

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): the parent reports a crash.
    const QCoreApplication application(argc, argv);
    ParentPipe parent;
    Sender<ParentPipe> sender(parent);
    if (QCoreApplication::arguments().contains("--patterns")) {
        sender.send(readablePatterns());
        return EXIT_SUCCESS;
    }
    Scene scene;
    QString converted;
    QString cacheEntry;
    Receiver<ParentPipe>{parent}(scene.path, scene.options, converted, cacheEntry);
    ParentPipe::endWithParent();

    QMutex sending;
    const QDateTime start = QDateTime::currentDateTimeUtc();
    const Result<QStringList> consulted = readModel(scene, converted, [&](double done) {
        const QMutexLocker lock(&sending);
        sender.send(ReaderMessage::Progress, done);
        parent.flush();
    });
    sending.lock();
    if (!consulted) {
        sender.send(ReaderMessage::Failure, consulted.error().message);
    } else if (!cacheEntry.isEmpty() && keepScene(scene, *consulted, start, cacheEntry)) {
        sender.send(ReaderMessage::Kept);
    } else {
        sender.send(ReaderMessage::Scene);
        SceneTransfer(sender).pass(scene);
    }
    parent.flush();
    // Freeing a large scene piece by piece would only take time.
    std::_Exit(EXIT_SUCCESS);
}
