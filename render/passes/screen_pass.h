#pragma once

#include "render/gpu/gpu.h"

#include <QRegion>

namespace celsmith {

/// Runs a fragment shader over part of a target.
class ScreenPass {
public:
    enum class Output { Color, ColorBlendedByConstant, Depth };

    explicit ScreenPass(Gpu& gpu, Output output = Output::Color) : m_gpu(gpu), m_output(output) {}

    /// Call inside a pass on `target`. `area` is in the target's own rows.
    void draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Shader& vertex, const Shader& fragment,
              const BindingList& bindings, const QRegion& area, float blendConstant = 1);

    /// Binds `textures` from `FirstTextureBinding` on, clamped and filtered.
    static BindingList reading(Gpu& gpu, const std::vector<QRhiTexture*>& textures);

private:
    Gpu& m_gpu;
    Output m_output;
    Shader m_fragment;
    QList<quint32> m_format;
    Owned<QRhiGraphicsPipeline> m_pipeline;
};

} // namespace celsmith
