#pragma once

#include "render/passes/mesh_drawer.h"

namespace celsmith {

/// Draws opaque surfaces, hulls and then blended surfaces, in premultiplied linear colour over nothing.
class SurfacePass {
public:
    explicit SurfacePass(Gpu& gpu) : m_gpu(gpu), m_drawer(gpu, 2) {}

    /// `drawAreas` has the pixels that each draw can reach.
    void record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked, const BindingList& lights,
                const Camera& camera, const ViewUniforms& view, QSize size, const std::vector<QRect>& drawAreas);
    const Target& buffers() const { return m_buffers; }

private:
    struct Blended {
        size_t draw = 0;
        Owned<QRhiBuffer> indices;
    };

    void sortBlended();
    /// The view moved toward the eye by the depth of a fringe, with nothing moved on the screen.
    ViewUniforms throughHair(ViewUniforms view) const;

    Gpu& m_gpu;
    MeshDrawer m_drawer;
    Target m_buffers;
    std::shared_ptr<const BakedScene> m_baked;
    BindingList m_lights;
    Camera m_camera;
    std::vector<Blended> m_blended;
};

} // namespace celsmith
