#include "render/passes/screen_pass.h"

namespace celsmith {

void ScreenPass::draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Shader& vertex,
                      const Shader& fragment, const BindingList& bindings, const QRegion& area, float blendConstant) {
    const auto resources = m_gpu.resources(bindings);
    const QList<quint32> format =
        target.renderPassDescriptor()->serializedFormat() + resources->serializedLayoutDescription();
    if (m_fragment != fragment || m_format != format) {
        m_fragment = fragment;
        m_format = format;
        m_pipeline.reset(m_gpu.rhi().newGraphicsPipeline());
        m_pipeline->setShaderStages({{QRhiShaderStage::Vertex, *vertex}, {QRhiShaderStage::Fragment, *fragment}});
        m_pipeline->setFlags(QRhiGraphicsPipeline::UsesScissor | QRhiGraphicsPipeline::UsesBlendConstants);
        m_pipeline->setDepthTest(m_output == Output::Depth);
        m_pipeline->setDepthWrite(m_output == Output::Depth);
        m_pipeline->setDepthOp(QRhiGraphicsPipeline::Always);
        if (m_output == Output::ColorBlendedByConstant) {
            using Pipeline = QRhiGraphicsPipeline;
            m_pipeline->setTargetBlends({{.enable = true,
                                          .srcColor = Pipeline::ConstantColor,
                                          .dstColor = Pipeline::OneMinusConstantColor,
                                          .srcAlpha = Pipeline::ConstantAlpha,
                                          .dstAlpha = Pipeline::OneMinusConstantAlpha}});
        }
        m_pipeline->setShaderResourceBindings(resources.get());
        m_pipeline->setRenderPassDescriptor(target.renderPassDescriptor());
        m_gpu.create(*m_pipeline);
    }
    m_pipeline->setRenderPassDescriptor(target.renderPassDescriptor());
    if (!m_gpu.status()) {
        return;
    }
    const QSize size = target.pixelSize();

    commands.setGraphicsPipeline(m_pipeline.get());
    commands.setViewport({0, 0, float(size.width()), float(size.height())});

    commands.setBlendConstants(QColor::fromRgbF(blendConstant, blendConstant, blendConstant, blendConstant));
    commands.setShaderResources(resources.get());
    for (const QRect& rect : area) {
        const QRect scissor = m_gpu.deviceRect(rect, size);
        commands.setScissor({scissor.x(), scissor.y(), scissor.width(), scissor.height()});
        commands.draw(3);
    }
}

BindingList ScreenPass::reading(Gpu& gpu, const std::vector<QRhiTexture*>& textures) {
    BindingList list;
    for (QRhiTexture* texture : textures) {
        list.push_back(QRhiShaderResourceBinding::sampledTexture(FirstTextureBinding + int(list.size()),
                                                                 QRhiShaderResourceBinding::FragmentStage, texture,
                                                                 gpu.sampler(QRhiSampler::Linear)));
    }
    return list;
}

} // namespace celsmith
