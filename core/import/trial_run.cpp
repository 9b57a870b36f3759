#include "core/import/trial_run.h"

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <unistd.h>

namespace celsmith {
namespace {

void allowOnly(size_t bytes) {
    // The sixth number is the pages of data that the process has already.
    std::ifstream status("/proc/self/statm");
    size_t pages = 0;
    if (status >> pages >> pages >> pages >> pages >> pages >> pages) {
        const rlim_t most = pages * size_t(getpagesize()) + bytes;
        const rlimit limit{most, most};
        setrlimit(RLIMIT_DATA, &limit);
    }
}

[[noreturn]] void runAsChild(const std::function<std::string()>& work, unsigned seconds, size_t bytes,
                             int errors) noexcept {
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM}) {
        std::signal(signal, SIG_DFL);
    }
    const rlimit noDump{};
    setrlimit(RLIMIT_CORE, &noDump);
    close(STDERR_FILENO);
    allowOnly(bytes);
    alarm(seconds);
    // Short enough for the pipe to take at once.
    const std::string error = work().substr(0, PIPE_BUF);
    _exit(write(errors, error.data(), error.size()) == 0 ? 0 : 1);
}

} // namespace

Result<> trialRun(const std::function<std::string()>& work, unsigned seconds, size_t bytes) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return failure(qt_error_string());
    }
    const pid_t child = fork();
    if (child == 0) {
        runAsChild(work, seconds, bytes, ends[1]);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    // Another thread's child may hold the other end, so the read must not wait for it to close.
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    QByteArray error(PIPE_BUF, 0);
    error.resize(std::max<qsizetype>(read(ends[0], error.data(), PIPE_BUF), 0));
    std::ranges::for_each(ends, close);

    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return failure(QString("reading it did not end in %1 seconds; it may be damaged").arg(seconds));
    }
    if (error.contains("bad_alloc")) {
        return failure(QString("reading it needs more than %1 MB of memory; it may be damaged").arg(bytes >> 20U));
    }
    return status == 0
               ? Result<>()
               : failure(error.isEmpty() ? "it is damaged, and its reader crashed on it" : QString::fromUtf8(error));
}

} // namespace celsmith
#else
celsmith::Result<> celsmith::trialRun(const std::function<std::string()>&, unsigned, size_t) {
    return {};
}
#endif
