#pragma once

#include "render/mesh_drawer.h"

namespace celsmith {

/// Draws opaque surfaces, hulls and then blended surfaces, in premultiplied linear colour over nothing.
class SurfacePass {
public:
    explicit SurfacePass(Gpu& gpu) : m_gpu(gpu), m_drawer(gpu, 1) {}

    void record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedStage>& baked, const BindingList& lights,
                const ViewUniforms& view, QSize size);
    const Target& buffers() const { return m_buffers; }

private:
    Gpu& m_gpu;
    MeshDrawer m_drawer;
    Target m_buffers;
    std::shared_ptr<const BakedStage> m_baked;
    BindingList m_lights;
};

} // namespace celsmith
