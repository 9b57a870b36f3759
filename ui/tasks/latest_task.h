#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>

namespace celsmith {

/// Runs one piece of work at a time off the UI thread. Of the requests that arrive meanwhile, only the newest runs.
class LatestTask {
public:
    LatestTask() {
        QObject::connect(&m_watcher, &QFutureWatcherBase::finished, &m_watcher, [this] {
            const Step deliver = m_watcher.future().takeResult();
            m_running = false;
            startNext();
            deliver();
        });
    }
    ~LatestTask() { m_watcher.waitForFinished(); }
    LatestTask(const LatestTask&) = delete;
    LatestTask& operator=(const LatestTask&) = delete;

    /// `deliver` gets the result of `work` on the UI thread.
    void request(const auto& work, const auto& deliver) {
        m_next = [work, deliver]() -> Step { return [result = work(), deliver] { deliver(result); }; };
        startNext();
    }

    /// Blocks until the work under way is done, or the time is up.
    void wait(QDeadlineTimer deadline) const {
        while (!m_watcher.future().isFinished() && !deadline.hasExpired()) {
            QThread::usleep(200);
        }
    }

    bool isBusy() const { return m_running; }

private:
    using Step = std::function<void()>;

    void startNext() {
        if (!m_running && m_next) {
            m_running = true;
            m_watcher.setFuture(QtConcurrent::run(&m_thread, std::exchange(m_next, nullptr)));
        }
    }

    /// The work may wait for Qt's own pool, so it must not take a place there.
    QThreadPool m_thread;
    QFutureWatcher<Step> m_watcher;
    std::function<Step()> m_next;
    bool m_running = false;
};

} // namespace celsmith
