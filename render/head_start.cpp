#include "render/head_start.h"

#if QT_CONFIG(vulkan) && __has_include(<vulkan/vulkan.h>)
#include <QVulkanFunctions>

namespace celsmith {

struct HeadStart::Timestamps {
    /// A heavy pass needs no more, since the driver starts by itself once it holds many triangles. Hundreds slow it.
    static constexpr quint32 most = 16;

    explicit Timestamps(const QRhiVulkanNativeHandles& handles)
        : device(handles.dev), vulkan(*handles.inst->deviceFunctions(device)) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = most};
        vulkan.vkCreateQueryPool(device, &info, nullptr, &pool);
    }
    ~Timestamps() { vulkan.vkDestroyQueryPool(device, pool, nullptr); }

    void reset(VkCommandBuffer commands) {
        vulkan.vkCmdResetQueryPool(commands, pool, 0, most);
        written = 0;
    }
    void write(VkCommandBuffer commands) {
        vulkan.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, written++);
    }
    void record(QRhiCommandBuffer& commands, void (Timestamps::*command)(VkCommandBuffer)) {
        commands.beginExternal();
        (this->*command)(
            static_cast<const QRhiVulkanCommandBufferNativeHandles*>(commands.nativeHandles())->commandBuffer);
        commands.endExternal();
    }

    VkDevice device;
    QVulkanDeviceFunctions& vulkan;
    VkQueryPool pool = VK_NULL_HANDLE;
    quint32 written = 0;
};

HeadStart::HeadStart(QRhi& rhi) {
    if (rhi.backend() == QRhi::Vulkan && rhi.driverInfo().deviceName.startsWith("llvmpipe")) {
        m_timestamps = std::make_unique<Timestamps>(*static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles()));
    }
}

HeadStart::~HeadStart() = default;

void HeadStart::beginPass(QRhiCommandBuffer& commands, QRhiRenderTarget& target) {
    m_waitingTriangles = 0;
    if (m_timestamps) {
        m_timestamps->record(commands, &Timestamps::reset);
    }
    commands.beginPass(&target, Qt::transparent, {1, 0}, nullptr,
                       m_timestamps ? QRhiCommandBuffer::ExternalContent : QRhiCommandBuffer::BeginPassFlags());
}

void HeadStart::beforeDraw(QRhiCommandBuffer& commands, size_t triangles) {
    constexpr size_t worthStarting = 15'000;
    if (m_timestamps && m_waitingTriangles >= worthStarting && m_timestamps->written < Timestamps::most) {
        m_timestamps->record(commands, &Timestamps::write);
        m_waitingTriangles = 0;
    }
    m_waitingTriangles += triangles;
}

} // namespace celsmith
#else
namespace celsmith {

struct HeadStart::Timestamps {};

HeadStart::HeadStart(QRhi&) {}
HeadStart::~HeadStart() = default;
void HeadStart::beforeDraw(QRhiCommandBuffer&, size_t) {}

void HeadStart::beginPass(QRhiCommandBuffer& commands, QRhiRenderTarget& target) {
    commands.beginPass(&target, Qt::transparent, {1, 0});
}

} // namespace celsmith
#endif
