#pragma once

#include <rhi/qrhi.h>

namespace celsmith {

/// Mesa's software Vulkan driver sets up all of a pass's triangles on one thread, and only then shades them on the
/// rest. A timestamp makes it start on what it has, so this writes one every so often. Other devices get a plain pass.
class HeadStart {
public:
    explicit HeadStart(QRhi& rhi);
    ~HeadStart();
    HeadStart(const HeadStart&) = delete;
    HeadStart& operator=(const HeadStart&) = delete;

    /// Clears `target` to nothing, at the furthest depth.
    void beginPass(QRhiCommandBuffer& commands, QRhiRenderTarget& target);
    /// Call before a draw's state is set, which this may lose.
    void beforeDraw(QRhiCommandBuffer& commands, size_t triangles);

private:
    struct Timestamps;

    std::unique_ptr<Timestamps> m_timestamps;
    size_t m_waitingTriangles = 0;
};

} // namespace celsmith
