#include "ui/tasks/recovery.h"

#include "core/base/files.h"
#include "core/look/io/look_file.h"
#include "ui/controls/message_box.h"

#include <QAbstractButton>
#include <QStandardPaths>
#include <QUuid>

namespace celsmith {
namespace {

/// Its path, and on a second line its fingerprint.
constexpr auto originSuffix = ".origin";

/// Null if a living process holds it.
std::shared_ptr<QLockFile> lockOf(const QString& stem) {
    auto lock = std::make_shared<QLockFile>(stem + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock() ? lock : nullptr;
}

void discard(const QString& stem) {
    QFile::remove(stem + lookFileSuffix);
    QFile::remove(stem + originSuffix);
}

} // namespace

QString Recovery::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Recovery::Recovery(Document& document, Files& files, QWidget* window)
    : m_document(document), m_files(files), m_window(window),
      m_stem(folder() + '/' + QUuid::createUuid().toString(QUuid::Id128)) {
    QDir().mkpath(folder());
    m_lock = lockOf(m_stem);
    m_timer.setSingleShot(true);
    m_timer.setInterval(2000);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::autosave);
    for (const auto signal : {&Document::lookChanged, &Document::fileChanged}) {
        connect(&document, signal, this, [this] {
            if (!m_timer.isActive()) {
                m_timer.start();
            }
        });
    }
}

Recovery::~Recovery() {
    m_writing.reset();
    discard(m_stem);
}

void Recovery::take(const QString& stem, const std::shared_ptr<QLockFile>& lock) {
    // This waits for a write that is under way.
    m_writing = std::make_unique<LatestTask>();
    discard(std::exchange(m_stem, stem));
    m_lock = lock;
}

void Recovery::openUnlessOpen(const QString& path) {
    if (!path.isEmpty() && !isSameFile(path, m_document.path()) &&
        !isSameFile(path, m_document.look().model.value_or(""))) {
        m_files.take(path);
    }
}

void Recovery::autosave() {
    const bool isWanted = m_document.isModified();
    const auto work = [isWanted, stem = m_stem, look = m_document.snapshot(), origin = m_files.origin()] {
        if (!isWanted) {
            discard(stem);
            return Result<>();
        }
        return writeAtomically(stem + originSuffix, (origin.path + '\n' + origin.fingerprint).toUtf8()).and_then([&] {
            return saveLook(look, stem + lookFileSuffix);
        });
    };
    m_writing->request(work, [this](const Result<>& written) {
        if (!written) {
            emit m_files.noticed(tr("Cannot autosave: %1").arg(written.error().message));
        }
    });
}

bool Recovery::offer(const QString& askedToOpen) {
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({QString('*') + lookFileSuffix}, QDir::Files, QDir::Time)) {
        const QString stem = file.dir().filePath(file.baseName());
        const auto lock = lockOf(stem);
        if (!lock) {
            continue;
        }
        const QStringList lines = readText(stem + originSuffix, 1 << 20).value_or(QString()).split('\n');
        const Files::Origin origin{lines.first(), lines.value(1)};
        const QString name = origin.path.isEmpty() ? tr("an untitled look") : origin.path;
        QMessageBox* box = messageBox(m_window, tr("Recover Work"),
                                      tr("Celsmith ended with unsaved changes to %1, made %2.")
                                          .arg(name, QLocale().toString(file.lastModified(), QLocale::ShortFormat)),
                                      QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
        box->button(QMessageBox::Open)->setText(tr("Recover"));
        box->button(QMessageBox::Cancel)->setText(tr("Later"));
        const int answer = box->exec();
        if (answer == QMessageBox::Open) {
            // Until it is open, other work must neither replace nor remove it.
            return m_files.recover(file.filePath(), origin, [=, this] {
                take(stem, lock);
                openUnlessOpen(askedToOpen);
            });
        }
        if (answer == QMessageBox::Discard) {
            discard(stem);
        }
    }
    return false;
}

} // namespace celsmith
