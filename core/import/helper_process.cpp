#include "core/import/helper_process.h"

#include <QCoreApplication>
#include <QStandardPaths>

#include <cstdio>
#include <thread>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace celsmith {
namespace {

/// As it was before there were threads. Starting a program with the live one fails if another thread is adding to it.
const QProcessEnvironment& environmentAtStart() {
    static const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    return environment;
}

void rememberEnvironment() {
    environmentAtStart();
}
Q_COREAPP_STARTUP_FUNCTION(rememberEnvironment)

} // namespace

QString helperProgram(const QString& name) {
    const QString folder = QCoreApplication::applicationDirPath();
    const QString found = QStandardPaths::findExecutable(name, {folder, folder + "/../bin"});
    return found.isEmpty() ? folder + '/' + name : found;
}

HelperProcess::HelperProcess(const QString& program, const QStringList& arguments, std::chrono::seconds patience,
                             std::function<bool()> isWanted)
    : m_patience(patience), m_isWanted(std::move(isWanted)) {
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.setProcessEnvironment(environmentAtStart());
    m_process.start(program, arguments);
    if (!m_process.waitForStarted()) {
        throw Stopped{QString("%1 cannot be started: %2").arg(program, m_process.errorString())};
    }
}

HelperProcess::~HelperProcess() {
    m_process.kill();
    m_process.waitForFinished();
}

void HelperProcess::write(const void* bytes, size_t size) {
    m_process.write(static_cast<const char*>(bytes), qint64(size));
}

void HelperProcess::flush() {
    while (m_process.bytesToWrite() > 0 &&
           m_process.waitForBytesWritten(int(std::chrono::milliseconds(m_patience).count()))) {
    }
}

void HelperProcess::read(void* bytes, size_t size) {
    // Counted in waits and not by the clock, so that a machine which slept has lost no time.
    constexpr std::chrono::milliseconds wait(100);
    std::chrono::milliseconds silence(0);
    for (auto* next = static_cast<char*>(bytes); size > 0;) {
        if (const qint64 count = m_process.read(next, qint64(size)); count > 0) {
            next += count;
            size -= size_t(count);
            silence = {};
        } else if (m_process.state() == QProcess::NotRunning) {
            throw m_process.exitStatus() == QProcess::CrashExit
                ? Stopped{"it is damaged, and its reader crashed on it", true}
                : Stopped{QString("%1 ended with status %2").arg(m_process.program()).arg(m_process.exitCode())};
        } else if (m_isWanted && !m_isWanted()) {
            throw Stopped{cancellation()};
        } else if (silence >= m_patience) {
            throw Stopped{QString("reading it did not end in %1 seconds; it may be damaged").arg(m_patience.count())};
        } else if (!m_process.waitForReadyRead(int(wait.count()))) {
            silence += wait;
        }
    }
}

ParentPipe::ParentPipe() {
    const int output = dup(fileno(stdout));
    dup2(fileno(stderr), fileno(stdout));
#ifdef Q_OS_WIN
    // A crash must end it at once, and not wait on a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _setmode(output, _O_BINARY);
    _setmode(fileno(stdin), _O_BINARY);
#endif
    if (!m_output.open(output, QIODevice::WriteOnly)) {
        std::_Exit(EXIT_FAILURE);
    }
}

void ParentPipe::write(const void* bytes, size_t size) {
    if (size > 0 && m_output.write(static_cast<const char*>(bytes), qint64(size)) != qint64(size)) {
        std::_Exit(EXIT_FAILURE);
    }
}

void ParentPipe::read(void* bytes, size_t size) {
    if (size > 0 && std::fread(bytes, 1, size, stdin) != size) {
        std::_Exit(EXIT_FAILURE);
    }
}

void ParentPipe::endWithParent() {
    std::thread([] {
        std::ignore = std::getchar();
        std::_Exit(EXIT_FAILURE);
    }).detach();
}

} // namespace celsmith
