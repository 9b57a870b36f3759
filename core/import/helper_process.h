#pragma once

#include "core/base/result.h"

#include <QFile>
#include <QProcess>

#include <chrono>
#include <functional>

namespace celsmith {

/// The path of a program that is installed beside Celsmith.
QString helperProgram(const QString& name);

/// A program that reads untrusted data in our stead, so that a crash or a hang costs only a message.
/// It is ended with this object.
class HelperProcess {
public:
    /// Thrown when it crashes, ends early, stays silent for longer than the patience allows, or is not wanted.
    struct Stopped {
        Error cause;
        bool hasCrashed = false;
    };

    /// `isWanted` is asked while waiting.
    HelperProcess(const QString& program, const QStringList& arguments, std::chrono::seconds patience,
                  std::function<bool()> isWanted = {});
    ~HelperProcess();

    void write(const void* bytes, size_t size);
    void read(void* bytes, size_t size);
    /// Waits until it has taken all that was written, which is otherwise kept in memory.
    void flush();

private:
    QProcess m_process;
    std::chrono::seconds m_patience;
    std::function<bool()> m_isWanted;
};

/// The helper's own end: its standard input and output, in binary.
class ParentPipe {
public:
    /// From here on, what a library prints goes to standard error.
    ParentPipe();

    /// Both end the process if the parent has gone.
    void write(const void* bytes, size_t size);
    void read(void* bytes, size_t size);
    void flush() { m_output.flush(); }
    /// Once all is read: ends this process when the parent ends, even in the middle of a hang.
    static void endWithParent();

private:
    QFile m_output;
};

} // namespace celsmith
