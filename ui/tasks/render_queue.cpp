#include "ui/tasks/render_queue.h"

#include <future>

namespace celsmith {

RenderQueue::RenderQueue(QRhi::Implementation backend, QThread::Priority priority) : m_device(backend) {
    // A device belongs to the thread that started it.
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
    m_thread.setThreadPriority(priority);
}

RenderQueue::~RenderQueue() {
    m_thread.clear();
    m_thread.start([this] {
        const AutoreleasePool pool;
        m_renderer.reset();
        m_device.stop();
    });
    m_thread.waitForDone();
}

Result<> RenderQueue::runAndWait(const std::function<Result<>(StillRenderer&)>& work) {
    // Waiting on a QFuture could run the work on the waiting thread.
    const auto result = std::make_shared<std::promise<Result<>>>();
    std::future<Result<>> ready = result->get_future();
    m_thread.start([this, &work, result] {
        const AutoreleasePool pool;
        result->set_value(renderer().and_then([&](StillRenderer* started) { return work(*started); }));
    });
    return ready.get();
}

Result<StillRenderer*> RenderQueue::renderer() {
    if (m_renderer && m_renderer->gpu().status() && !m_device.rhi().isDeviceLost()) {
        return m_renderer.get();
    }
    m_renderer.reset();
    m_device.stop();
    return m_device.start().transform(
        [this] { return (m_renderer = std::make_unique<StillRenderer>(m_device)).get(); });
}

} // namespace celsmith
