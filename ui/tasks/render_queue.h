#pragma once

#include "render/gpu/autorelease_pool.h"
#include "render/output/still.h"

#include <QObject>
#include <QThreadPool>

namespace celsmith {

/// Renders on a device and a thread of its own, one piece of work after another.
class RenderQueue : public QObject {
public:
    RenderQueue(QRhi::Implementation backend, QThread::Priority priority);
    ~RenderQueue() override;

    /// `work` takes the renderer and gives a `Result`, which `deliver` gets on the UI thread.
    void run(const auto& work, const auto& deliver) {
        ++m_waiting;
        m_thread.start([this, work, deliver] {
            const AutoreleasePool pool;
            const auto result = renderer().and_then([&](StillRenderer* started) { return work(*started); });
            const auto handOver = [this, deliver, result] {
                --m_waiting;
                deliver(result);
            };
            QMetaObject::invokeMethod(this, handOver, Qt::QueuedConnection);
        });
    }
    /// The same from another thread, which waits for it.
    Result<> runAndWait(const std::function<Result<>(StillRenderer&)>& work);
    bool isBusy() const { return m_waiting > 0; }

private:
    Result<StillRenderer*> renderer();

    Device m_device;
    std::unique_ptr<StillRenderer> m_renderer;
    QThreadPool m_thread;
    int m_waiting = 0;
};

} // namespace celsmith
