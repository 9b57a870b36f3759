#include "render/passes/pose_textures.h"

#include "render/shaders/uniforms.h"

namespace celsmith {

Owned<QRhiTexture> bindPose(Gpu& gpu, const CompiledScene& compiled, BindingList& list) {
    if (!compiled.scene->deforms()) {
        return nullptr;
    }
    std::vector<glm::vec4> texels;
    std::ranges::for_each(compiled.pose.shapes, [&](float weight) { texels.emplace_back(weight); });
    for (const glm::mat4& joint : compiled.pose.joints) {
        const glm::mat4 rows = glm::transpose(joint);
        texels.insert(texels.end(), {rows[0], rows[1], rows[2]});
    }
    Owned<QRhiTexture> pose = gpu.listTexture(std::as_bytes(std::span(texels)));
    QRhiSampler* nearest = gpu.sampler(QRhiSampler::Nearest);
    list.push_back(QRhiShaderResourceBinding::sampledTexture(PoseBinding, QRhiShaderResourceBinding::VertexStage,
                                                             pose.get(), nearest));
    list.push_back(QRhiShaderResourceBinding::sampledTexture(MorphBinding, QRhiShaderResourceBinding::VertexStage,
                                                             gpu.morphs(compiled.scene->morphDeltas), nearest));
    return pose;
}

} // namespace celsmith
