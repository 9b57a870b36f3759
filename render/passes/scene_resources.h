#pragma once

#include "render/gpu/gpu.h"
#include "render/shaders/baked_scene.h"

#include <unordered_map>

namespace celsmith {

/// A baked scene on one device, for all the passes of a view.
class SceneResources {
public:
    explicit SceneResources(Gpu& gpu) : m_gpu(gpu) {}

    /// Uploads only what `baked` does not share with the last one.
    void update(const SharedBake& baked);

    const BakedScene& baked() const { return *m_baked; }
    /// Changes whenever the bindings of a mesh's program do.
    int planVersion() const { return m_planVersion; }
    /// Each draw's `DrawValues`.
    QRhiBuffer* drawValues() const { return m_drawValues.get(); }
    /// What shaders/passes/deform.glsl reads.
    BindingList poseBindings() const;
    /// A program's values and textures. `buffers` has the samplers that are no images.
    BindingList bindingsOf(const BakedProgram& program, int firstSampler, QRhiShaderResourceBinding::StageFlags stages,
                           const QMap<QString, QRhiTexture*>& buffers = {}) const;

private:
    void uploadPlan();
    void uploadProgram(const BakedProgram& program);
    void uploadPose();
    Owned<QRhiBuffer> blockBuffer(size_t values);
    void writeBlock(QRhiBuffer& buffer, const std::vector<glm::vec4>& values);

    Gpu& m_gpu;
    SharedBake m_baked;
    int m_planVersion = 0;
    std::vector<Owned<QRhiBuffer>> m_liveBlocks;
    std::unordered_map<const BakedProgram*, Owned<QRhiBuffer>> m_constants;
    Owned<QRhiBuffer> m_drawValues;
    Owned<QRhiTexture> m_pose;
};

} // namespace celsmith
