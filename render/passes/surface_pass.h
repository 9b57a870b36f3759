#pragma once

#include "render/passes/coverage.h"
#include "render/passes/mesh_drawer.h"

namespace celsmith {

/// Draws each mesh's passes into the surface buffers, in premultiplied linear colour over nothing.
class SurfacePass {
public:
    SurfacePass(Gpu& gpu, const SceneResources& scene)
        : m_gpu(gpu), m_scene(scene), m_drawer(gpu, scene, 1 + mostModels), m_behindDrawer(gpu, scene, 1) {}

    /// Call after the scene or the camera has changed.
    void prepare(const Camera& camera, QSize size);
    void record(QRhiCommandBuffer& commands, const BindingList& lights, const ViewUniforms& view,
                const Coverage& coverage);
    const Target& buffers() const { return m_buffers; }

private:
    void makeBuffers(QSize size);
    void listCalls();
    /// Draws the depth of the opaque surfaces, for blended ones that read it. Gives its binding.
    QRhiShaderResourceBinding recordBehind(QRhiCommandBuffer& commands, const ViewUniforms& view, const QRect& area);
    /// The view moved toward the eye by the depth of a fringe, with nothing moved on the screen.
    ViewUniforms throughHair(ViewUniforms view, const HeadFrame& head) const;

    Gpu& m_gpu;
    const SceneResources& m_scene;
    MeshDrawer m_drawer;
    MeshDrawer m_behindDrawer;
    Target m_buffers;
    Target m_behind;
    QStringList m_bufferNames;
    Camera m_camera;
    std::shared_ptr<const BlendSorter> m_sorter; ///< That the calls were listed by. It is new with each plan and pose.
    std::vector<MeshDrawer::Call> m_calls;
    std::vector<Owned<QRhiBuffer>> m_sortedIndices;
};

} // namespace celsmith
