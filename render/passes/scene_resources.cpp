#include "render/passes/scene_resources.h"

#include "render/shaders/vertex_inputs.h"

namespace celsmith {

void SceneResources::update(const SharedBake& baked) {
    const SharedBake last = std::exchange(m_baked, baked);
    const bool hasNewPlan = !last || last->plan != baked->plan;
    if (hasNewPlan) {
        uploadPlan();
    }
    if (hasNewPlan || last->compiled.posed != baked->compiled.posed) {
        uploadPose();
    }
    for (size_t i = 0; i < m_liveBlocks.size(); ++i) {
        if (hasNewPlan || last->liveBlocks[i] != baked->liveBlocks[i]) {
            writeBlock(*m_liveBlocks[i], *baked->liveBlocks[i]);
        }
    }
}

void SceneResources::uploadPlan() {
    const BakedPlan& plan = *m_baked->plan;
    ++m_planVersion;
    m_pose.reset();
    m_constants.clear();
    m_liveBlocks.clear();
    for (const auto& sources : plan.liveBlocks) {
        m_liveBlocks.push_back(blockBuffer(sources.size()));
    }
    for (const BakedPlan::Material& material : plan.materials) {
        for (const BakedProgram* program : material.programs()) {
            uploadProgram(*program);
        }
    }
    std::ranges::for_each(plan.chain, [this](const BakedProgram& program) { uploadProgram(program); });
    uploadProgram(plan.display);
    for (const Draw& draw : m_baked->compiled.draws()) {
        m_gpu.mesh(draw.instance.mesh);
    }
}

void SceneResources::uploadProgram(const BakedProgram& program) {
    if (!program.constants.empty()) {
        writeBlock(*(m_constants[&program] = blockBuffer(program.constants.size())), program.constants);
    }
    for (const Sampler& sampler : program.samplers) {
        if (sampler.image) {
            m_gpu.texture(sampler.image, sampler.isColor);
        }
    }
}

void SceneResources::uploadPose() {
    const CompiledScene& compiled = m_baked->compiled;
    std::vector<DrawValues> values(std::max<size_t>(compiled.draws().size(), 1));
    for (size_t i = 0; i < compiled.draws().size(); ++i) {
        const Instance& instance = compiled.draws()[i].instance;
        values[i] = {glm::transpose(instance.transform),
                     float(compiled.idOf(i)),
                     float(instance.scale()),
                     {instance.first.joint, instance.first.shape, instance.first.delta}};
    }
    m_drawValues = m_gpu.fixedBuffer(QRhiBuffer::VertexBuffer, std::as_bytes(std::span(values)));
    if (!compiled.scene->deforms()) {
        return;
    }
    std::vector<glm::vec4> texels;
    std::ranges::for_each(compiled.pose().shapes, [&](float weight) { texels.emplace_back(weight); });
    for (const glm::mat4& joint : compiled.pose().joints) {
        const glm::mat4 rows = glm::transpose(joint);
        texels.insert(texels.end(), {rows[0], rows[1], rows[2]});
    }
    if (m_pose) {
        m_gpu.uploadList(*m_pose, std::as_bytes(std::span(texels)));
    } else {
        m_pose = m_gpu.listTexture(std::as_bytes(std::span(texels)));
        m_gpu.morphs(compiled.scene->morphDeltas);
    }
}

Owned<QRhiBuffer> SceneResources::blockBuffer(size_t values) {
    return m_gpu.uniformBuffer(std::max<size_t>(values, 2) * sizeof(glm::vec4));
}

void SceneResources::writeBlock(QRhiBuffer& buffer, const std::vector<glm::vec4>& values) {
    m_gpu.uploads().updateDynamicBuffer(&buffer, 0, quint32(values.size() * sizeof(glm::vec4)), values.data());
}

BindingList SceneResources::poseBindings() const {
    if (!m_pose) {
        return {};
    }
    const auto listed = [this](Binding binding, QRhiTexture* texture) {
        return QRhiShaderResourceBinding::sampledTexture(binding, QRhiShaderResourceBinding::VertexStage, texture,
                                                         m_gpu.sampler(QRhiSampler::Nearest));
    };
    return {listed(PoseBinding, m_pose.get()),
            listed(MorphBinding, m_gpu.morphs(m_baked->compiled.scene->morphDeltas))};
}

BindingList SceneResources::bindingsOf(const BakedProgram& program, int firstSampler,
                                       QRhiShaderResourceBinding::StageFlags stages,
                                       const QMap<QString, QRhiTexture*>& buffers) const {
    BindingList list;
    if (program.liveBlock) {
        list.push_back(
            QRhiShaderResourceBinding::uniformBuffer(LiveValueBinding, stages, m_liveBlocks[*program.liveBlock].get()));
    }
    if (!program.constants.empty()) {
        list.push_back(
            QRhiShaderResourceBinding::uniformBuffer(ConstantBinding, stages, m_constants.at(&program).get()));
    }
    for (const Sampler& wanted : program.samplers) {
        const auto image = wanted.table ? m_baked->tables[wanted.name] : wanted.image;
        QRhiTexture* source = image ? m_gpu.texture(image, wanted.isColor) : buffers[wanted.name];
        const bool hasMipmaps = source->flags().testFlag(QRhiTexture::MipMapped);
        QRhiSampler* filter =
            m_gpu.sampler(wanted.nearest ? QRhiSampler::Nearest : QRhiSampler::Linear,
                          hasMipmaps ? QRhiSampler::Linear : QRhiSampler::None,
                          wanted.repeats && hasMipmaps ? QRhiSampler::Repeat : QRhiSampler::ClampToEdge);
        list.push_back(QRhiShaderResourceBinding::sampledTexture(firstSampler++, stages, source, filter));
    }
    return list;
}

} // namespace celsmith
