#include "render/passes/head_start.h"

#if QT_CONFIG(vulkan) && __has_include(<vulkan/vulkan.h>)
#include <QVulkanFunctions>

struct celsmith::HeadStart::Timestamps {
    explicit Timestamps(QRhi& rhi) {
        const auto& handles = *static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles());
        m_device = handles.dev;
        m_vulkan = handles.inst->deviceFunctions(m_device);
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = most};
        m_vulkan->vkCreateQueryPool(m_device, &info, nullptr, &m_pool);
    }
    ~Timestamps() { m_vulkan->vkDestroyQueryPool(m_device, m_pool, nullptr); }

    void reset(QRhiCommandBuffer& commands) {
        commands.beginExternal();
        m_vulkan->vkCmdResetQueryPool(native(commands), m_pool, 0, most);
        commands.endExternal();
        m_written = 0;
    }

    void write(QRhiCommandBuffer& commands) {
        if (m_written < most) {
            commands.beginExternal();
            m_vulkan->vkCmdWriteTimestamp(native(commands), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, m_pool, m_written++);
            commands.endExternal();
        }
    }

private:
    /// A heavy pass needs no more, since the driver starts by itself once it holds many triangles. Hundreds slow it.
    static constexpr quint32 most = 16;

    static VkCommandBuffer native(QRhiCommandBuffer& commands) {
        return static_cast<const QRhiVulkanCommandBufferNativeHandles*>(commands.nativeHandles())->commandBuffer;
    }

    VkDevice m_device = VK_NULL_HANDLE;
    QVulkanDeviceFunctions* m_vulkan = nullptr;
    VkQueryPool m_pool = VK_NULL_HANDLE;
    quint32 m_written = 0;
};
#else
/// Never made, since no device is then a Vulkan one.
struct celsmith::HeadStart::Timestamps {
    explicit Timestamps(QRhi&) {}
    void reset(QRhiCommandBuffer&) {}
    void write(QRhiCommandBuffer&) {}
};
#endif

namespace celsmith {

HeadStart::HeadStart(QRhi& rhi) {
    if (rhi.backend() == QRhi::Vulkan && rhi.driverInfo().deviceName.startsWith("llvmpipe")) {
        m_timestamps = std::make_unique<Timestamps>(rhi);
    }
}

HeadStart::~HeadStart() = default;

void HeadStart::beginPass(QRhiCommandBuffer& commands, QRhiRenderTarget& target) {
    m_waitingTriangles = 0;
    if (m_timestamps) {
        m_timestamps->reset(commands);
    }
    commands.beginPass(&target, Qt::transparent, {1, 0}, nullptr,
                       m_timestamps ? QRhiCommandBuffer::ExternalContent : QRhiCommandBuffer::BeginPassFlags());
}

void HeadStart::beforeDraw(QRhiCommandBuffer& commands, size_t triangles) {
    constexpr size_t worthStarting = 15'000;
    if (m_timestamps && m_waitingTriangles >= worthStarting) {
        m_timestamps->write(commands);
        m_waitingTriangles = 0;
    }
    m_waitingTriangles += triangles;
}

} // namespace celsmith
