#include "ui/viewport/window_backend.h"

#include <QGuiApplication>
#include <QWindow>

namespace celsmith {
namespace {

/// A Vulkan device may render and yet not reach the X server, as under Xvfb or VNC. Qt's widgets then stay blank, and
/// have no way to change their backend, so a swapchain is tried here first.
bool canPresent([[maybe_unused]] QRhi& rhi) {
#if QT_CONFIG(vulkan) && __has_include(<vulkan/vulkan.h>)
    if (rhi.backend() == QRhi::Vulkan && QGuiApplication::platformName() == "xcb") {
        QWindow window;
        window.setSurfaceType(QSurface::VulkanSurface);
        window.setVulkanInstance(static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles())->inst);
        window.resize(64, 64);
        window.create();
        const std::unique_ptr<QRhiSwapChain> swapchain(rhi.newSwapChain());
        swapchain->setWindow(&window);
        const std::unique_ptr<QRhiRenderPassDescriptor> pass(swapchain->newCompatibleRenderPassDescriptor());
        swapchain->setRenderPassDescriptor(pass.get());
        return pass && swapchain->createOrResize();
    }
#endif
    return true;
}

} // namespace

Result<> checkWindowBackend(QRhi::Implementation backend) {
    return Device::open(backend).and_then([](const std::unique_ptr<Device>& device) -> Result<> {
        if (!canPresent(device->rhi())) {
            return failure(device->description() + " cannot draw in a window on this display");
        }
        return {};
    });
}

Result<QRhi::Implementation> bestWindowBackend() {
    const QRhi::Implementation best = bestBackend();
    const Result<> usable = checkWindowBackend(best);
    if (!usable && best == QRhi::Vulkan && checkWindowBackend(QRhi::OpenGLES2)) {
        return QRhi::OpenGLES2;
    }
    return usable.transform([&] { return best; });
}

} // namespace celsmith
