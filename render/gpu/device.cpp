#include "render/gpu/device.h"

#include "render/gpu/abilities.h"
#include "render/gpu/direct3d.h"

#include <QColorSpace>
#include <QFile>
#include <QMap>
#include <QSurfaceFormat>

#if QT_CONFIG(vulkan) && __has_include(<vulkan/vulkan.h>)
#define CELSMITH_HAS_VULKAN
#include <QVulkanFunctions>
#include <QtGui/private/qvulkandefaultinstance_p.h>
#endif

#include <QDir>

#include <algorithm>

namespace celsmith {
namespace {

enum class VulkanDevice { None, Software, Hardware };

/// Qt takes the first device listed unless told otherwise, and that may be the software one.
[[maybe_unused]] VulkanDevice chooseVulkanDevice() {
#ifdef CELSMITH_HAS_VULKAN
    QVulkanInstance* instance = QVulkanDefaultInstance::instance();
    if (!instance) {
        return VulkanDevice::None;
    }
    std::array<VkPhysicalDevice, 32> devices{};
    auto count = std::uint32_t(devices.size());
    instance->functions()->vkEnumeratePhysicalDevices(instance->vkInstance(), &count, devices.data());
    if (count == 0) {
        return VulkanDevice::None;
    }
    const auto rank = [&](VkPhysicalDevice device) {
        VkPhysicalDeviceProperties properties{};
        instance->functions()->vkGetPhysicalDeviceProperties(device, &properties);
        return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 2
               : properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU        ? 0
                                                                             : 1;
    };
    const auto* best = std::ranges::max_element(devices.data(), devices.data() + count, {}, rank);
    if (!qEnvironmentVariableIsSet("QT_VK_PHYSICAL_DEVICE_INDEX")) {
        qputenv("QT_VK_PHYSICAL_DEVICE_INDEX", QByteArray::number(best - devices.data()));
    }
    return rank(*best) > 0 ? VulkanDevice::Hardware : VulkanDevice::Software;
#else
    return VulkanDevice::None;
#endif
}

#ifdef CELSMITH_HAS_VULKAN
QString vulkanDriverOf(QRhi& rhi) {
    const auto* handles = static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles());
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it in
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    handles->inst->functions()->vkGetPhysicalDeviceProperties2(handles->physDev, &properties);
    return QString("%1 %2").arg(QString::fromUtf8(std::data(driver.driverName)),
                                QString::fromUtf8(std::data(driver.driverInfo)));
}
#endif

[[maybe_unused]] bool openGlHasGpu() {
    // Starting OpenGL's own software driver only to learn its name takes a tenth of a second and 60 MB.
    if (QDir("/dev").entryList({"dri", "nvidia*", "dxg"}, QDir::AllEntries | QDir::System).isEmpty()) {
        return false;
    }
    const auto device = Device::open(QRhi::OpenGLES2);
    const QByteArray name = device ? (*device)->rhi().driverInfo().deviceName.toLower() : QByteArray();
    return device && !name.contains("llvmpipe") && !name.contains("softpipe") && !name.contains("software");
}

} // namespace

const QMap<QString, QRhi::Implementation>& backendsByName() {
    static const QMap<QString, QRhi::Implementation> backends{
        {"vulkan", QRhi::Vulkan}, {"opengl", QRhi::OpenGLES2}, {"metal", QRhi::Metal}, {"d3d11", QRhi::D3D11}};
    return backends;
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

void prepareGraphics() {
    if (const QString driver = qEnvironmentVariable("CELSMITH_SOFTWARE_VULKAN", CELSMITH_SOFTWARE_VULKAN);
        QFile::exists(driver)) {
        const QByteArray others = qgetenv("VK_ADD_DRIVER_FILES");
        qputenv("VK_ADD_DRIVER_FILES", others + (others.isEmpty() ? "" : ":") + QFile::encodeName(driver));
    }
#ifdef Q_OS_LINUX
    // Qt's "offscreen" platform gives no graphics device, and vkkhrdisplay does. It must leave the console alone.
    const QByteArray platform = qgetenv("QT_QPA_PLATFORM");
    if (!hasDisplay() || platform == "offscreen" || platform == "minimal") {
        qputenv("QT_QPA_PLATFORM", "vkkhrdisplay");
        qputenv("QT_QPA_DISABLE_INPUT", "1");
        qputenv("QT_QPA_ENABLE_TERMINAL_KEYBOARD", "1");
        qputenv("QT_QPA_NO_SIGNAL_HANDLER", "1");
        qputenv("QT_QPA_PRESERVE_CONSOLE_STATE", "1");
    }
#endif
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
#ifdef Q_OS_DARWIN
    // A surface with no colour space is shown in the screen's own, which oversaturates it on P3.
    format.setColorSpace(QColorSpace::SRgb);
#endif
    QSurfaceFormat::setDefaultFormat(format);
}

QRhi::Implementation bestBackend() {
#if defined(Q_OS_WIN)
    return QRhi::D3D11;
#elif defined(Q_OS_DARWIN)
    return QRhi::Metal;
#else
    const VulkanDevice vulkan = chooseVulkanDevice();
    const bool openGl =
        vulkan != VulkanDevice::Hardware && hasDisplay() && (vulkan == VulkanDevice::None || openGlHasGpu());
    return openGl ? QRhi::OpenGLES2 : QRhi::Vulkan;
#endif
}

Result<std::unique_ptr<Device>> Device::open(QRhi::Implementation backend) {
    auto device = std::make_unique<Device>(backend);
    return device->start().transform([&] { return std::move(device); });
}

Device::Device(QRhi::Implementation backend) : m_backend(backend) {
#if QT_CONFIG(opengl)
    if (backend == QRhi::OpenGLES2 && hasDisplay()) {
        m_surface.reset(QRhiGles2InitParams::newFallbackSurface());
    }
#endif
}

Result<> Device::start() {
    const QRhi::Implementation backend = m_backend;
    const auto create = [&](auto parameters) { m_rhi.reset(QRhi::create(backend, &parameters)); };
#if QT_CONFIG(opengl)
    if (backend == QRhi::OpenGLES2) {
        if (!hasDisplay()) {
            return failure("opengl needs a display; without one, use vulkan");
        }

        QRhiGles2InitParams parameters;
        parameters.fallbackSurface = m_surface.get();
        create(parameters);
    }
#endif
#ifdef CELSMITH_HAS_VULKAN
    if (backend == QRhi::Vulkan && chooseVulkanDevice() != VulkanDevice::None) {
        QRhiVulkanInitParams parameters;
        parameters.inst = QVulkanDefaultInstance::instance();
        create(parameters);
    }
#endif
#if defined(Q_OS_WIN)
    if (backend == QRhi::D3D11) {
        direct3d::openBestAdapter([&] {
            create(QRhiD3D11InitParams());
            return m_rhi && checkAbilities(abilitiesOf(*m_rhi));
        });
    }
#elif defined(Q_OS_DARWIN)
    if (backend == QRhi::Metal) {
        create(QRhiMetalInitParams());
    }
#endif
    if (!m_rhi) {
        return failure(backendsByName().key(backend) + " is not available on this machine");
    }
    return checkAbilities(abilitiesOf(*m_rhi));
}

QString Device::description() const {
    return QString("%1 (%2)").arg(QString::fromUtf8(m_rhi->driverInfo().deviceName), m_rhi->backendName());
}

QString Device::driver() const {
#ifdef CELSMITH_HAS_VULKAN
    if (m_backend == QRhi::Vulkan) {
        return vulkanDriverOf(*m_rhi);
    }
#endif
#ifdef Q_OS_WIN
    if (m_backend == QRhi::D3D11) {
        return direct3d::driverOf(*m_rhi);
    }
#endif
    return m_backend == QRhi::Metal ? "part of the system" : "named with the device";
}

} // namespace celsmith
