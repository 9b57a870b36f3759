#include "ui/tasks/reloader.h"

#include "core/import/file_stamps.h"
#include "core/import/import.h"
#include "core/shot/model_setup.h"

namespace celsmith {
namespace {

/// Windows lets a program keep others from reading a file that it has open, and sends no word when it lets go.
bool isHeldByWriter(const QString& path) {
    const QFileInfo file(path);
    return file.isFile() && file.isReadable() && !QFile(path).open(QIODevice::ReadOnly);
}

} // namespace

Reloader::Reloader(Document& document, Files& files) : m_document(document), m_files(files) {
    // A program may write its file in several steps.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(200);
    connect(&m_quiet, &QTimer::timeout, this, &Reloader::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&document, &Document::lookChanged, this, &Reloader::watch);
}

QStringList Reloader::modelFiles(const Scene& scene) {
    // A library that is missing may yet come.
    return scene.path.isEmpty() ? QStringList() : scene.files() << scene.path.section('.', 0, -2) + ".mtl";
}

void Reloader::watch() {
    QStringList paths = m_document.scene() ? imageFiles(m_document.look(), *m_document.scene()) : QStringList();
    for (const auto& scenes : {m_document.filesInUse(), m_document.filesKeptForUndo()}) {
        for (const auto& scene : scenes) {
            paths += modelFiles(*scene);
        }
    }
    if (std::exchange(m_listed, paths) == paths) {
        return;
    }
    QMap<QString, QString> stamps;
    QStringList watched;
    for (const QString& path : paths) {
        stamps[path] = m_stamps.value(path, stampOf({path}));
        // Saving by renaming ends the watch on the file, and shows in its folder.
        watched << path << QFileInfo(path).path();
    }
    m_stamps = stamps;
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    watched.removeDuplicates();
    watched.removeIf([](const QString& path) { return !QFile::exists(path); });
    if (!watched.isEmpty()) {
        m_watcher.addPaths(watched);
    }
}

void Reloader::check() {
    // A request that waits would give way to the next, and its models would be skipped.
    if (m_loading.isBusy()) {
        return m_quiet.start();
    }
    QStringList changed;
    for (auto [path, stamp] : m_stamps.asKeyValueRange()) {
        if (const QString now = stampOf({path}); now != stamp && isHeldByWriter(path)) {
            m_quiet.start();
        } else if (std::exchange(stamp, now) != now && QFile::exists(path)) {
            changed << path;
        }
    }
    m_listed.clear();
    watch();
    if (changed.isEmpty()) {
        return;
    }
    emit m_document.imagesChanged();
    const auto ifChanged = std::views::filter([&](const std::shared_ptr<const Scene>& scene) {
        return std::ranges::any_of(modelFiles(*scene), [&](const QString& path) { return changed.contains(path); });
    });
    for (const auto& scene : m_document.filesKeptForUndo() | ifChanged) {
        m_document.dropKeptFile(scene);
    }
    const std::vector stale(std::from_range,
                            m_document.filesInUse() | ifChanged | std::views::transform(&Scene::source));
    if (stale.empty()) {
        return;
    }
    const auto read = [this](const ModelSource& source) {
        return importModel(source.path, [this](double) { return !m_isEnding; }, source.options);
    };
    emit m_files.progressed(tr("Reloading %1…").arg(QFileInfo(changed.first()).fileName()), -1);
    m_loading.request([=] { return std::vector(std::from_range, stale | std::views::transform(read)); },
                      [=, this](const auto& scenes) {
                          emit m_files.progressed({}, 0);
                          for (const auto& scene : scenes) {
                              if (scene) {
                                  m_document.reloadScene(*scene);
                              }
                              emit m_files.noticed(scene ? tr("Reloaded %1").arg(QFileInfo(changed.first()).fileName())
                                                         : scene.error().message);
                          }
                      });
}

} // namespace celsmith
