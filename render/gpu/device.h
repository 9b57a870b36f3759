#pragma once

#include "core/base/result.h"

#include <QOffscreenSurface>
#include <rhi/qrhi.h>

#include <memory>
#include <optional>

namespace celsmith {

/// The names that `--backend` takes.
const QMap<QString, QRhi::Implementation>& backendsByName();

/// Call before the application object is made. Adds the software Vulkan driver to the machine's own and, where there is
/// no display, picks a Qt platform that needs none.
void prepareGraphics();

bool hasDisplay();

/// The platform's own API; on Linux, Vulkan unless only OpenGL reaches a real GPU.
QRhi::Implementation bestBackend();

/// A graphics device with no window.
class Device {
public:
    static Result<std::unique_ptr<Device>> open(QRhi::Implementation backend);

    /// These two are `open` in two steps: the first on the UI thread, and the second on the thread that will render.
    explicit Device(QRhi::Implementation backend);
    Result<> start();
    /// On that same thread.
    void stop() { m_rhi.reset(); }

    QRhi& rhi() { return *m_rhi; }
    QString description() const;
    QString driver() const;

private:
    QRhi::Implementation m_backend;
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QRhi> m_rhi;
};

} // namespace celsmith
