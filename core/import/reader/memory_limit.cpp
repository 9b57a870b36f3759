#include "core/import/reader/memory_limit.h"

#include "core/import/require.h"

#include <QMutex>
#include <QThread>

#include <fstream>

#ifdef Q_OS_LINUX
#include <sys/resource.h>

#include <unistd.h>
#elif defined(Q_OS_WIN)
#include <qt_windows.h>
#endif

namespace celsmith {
namespace {

struct Allowance {
    QMutex mutex;
    qint64 atStart = 0;
    qint64 bytes = 0;
    qint64 pixels = 0;
};

Allowance& allowance() {
    static Allowance only;
    return only;
}

void allowMemory(qint64 bytes) {
    const QMutexLocker lock(&allowance().mutex);
    allowance().bytes += bytes;
#ifdef Q_OS_LINUX
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = std::min(rlim_t(allowance().atStart + allowance().bytes), limit.rlim_max);
    setrlimit(RLIMIT_DATA, &limit);
#elif defined(Q_OS_WIN)
    static const HANDLE job = [] {
        const HANDLE made = CreateJobObjectW(nullptr, nullptr);
        AssignProcessToJobObject(made, GetCurrentProcess());
        return made;
    }();
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{};
    limit.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limit.ProcessMemoryLimit = SIZE_T(allowance().bytes);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limit, sizeof limit);
#endif
}

} // namespace

void limitMemory() {
#ifdef Q_OS_LINUX
    const rlimit noDump{};
    setrlimit(RLIMIT_CORE, &noDump);
    // The sixth number is the pages of data that the process has already.
    std::ifstream status("/proc/self/statm");
    qint64 pages = 0;
    status >> pages >> pages >> pages >> pages >> pages >> pages;
    // Each thread's stack counts too.
    constexpr qint64 stackBytes = 8 << 20;
    allowance().atStart = pages * getpagesize() + QThread::idealThreadCount() * stackBytes;
#endif
    allowMemory(qint64(2) << 30);
}

void allowMemoryForFile(qint64 bytes) {
    allowMemory(200 * bytes);
}

void allowMemoryForTexture(qint64 pixels) {
    {
        const QMutexLocker lock(&allowance().mutex);
        require((allowance().pixels += pixels) <= qint64(4) << 30, "the model's textures come to over 16 GB");
    }
    // As decoded, at up to eight bytes a pixel, and as kept.
    allowMemory(12 * pixels);
}

qint64 allowedMemory() {
    const QMutexLocker lock(&allowance().mutex);
    return allowance().bytes;
}

} // namespace celsmith
