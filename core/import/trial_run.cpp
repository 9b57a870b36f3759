#include "core/import/trial_run.h"

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <unistd.h>
#endif

namespace celsmith {

Result<> trialRun([[maybe_unused]] const std::function<void()>& work, [[maybe_unused]] unsigned seconds) {
#ifdef Q_OS_UNIX
    const pid_t child = fork();
    if (child == 0) {
        for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM}) {
            std::signal(signal, SIG_DFL);
        }
        const rlimit noDump{};
        setrlimit(RLIMIT_CORE, &noDump);
        close(STDERR_FILENO);
        alarm(seconds);
        [&]() noexcept { work(); }();
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) {
        return failure(WTERMSIG(status) == SIGALRM
                           ? QString("reading it did not end in %1 seconds; it may be damaged").arg(seconds)
                           : "it is damaged, and its reader crashed on it");
    }
#endif
    return {};
}

} // namespace celsmith
