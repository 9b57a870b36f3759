#pragma once

#include "render/gpu/gpu.h"

#include <QRegion>

namespace celsmith {

/// Runs a fragment shader over part of a target.
class ScreenPass {
public:
    enum class Blend { Replace, ByConstant };

    explicit ScreenPass(Gpu& gpu, Blend blend = Blend::Replace) : m_gpu(gpu), m_blend(blend) {}

    /// Call inside a pass on `target`. `area` is in the target's own rows.
    void draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Shader& vertex, const Shader& fragment,
              const BindingList& bindings, const QRegion& area, float blendConstant = 1);

    /// Binds `textures` from `FirstTextureBinding` on, clamped and filtered.
    static BindingList reading(Gpu& gpu, const std::vector<QRhiTexture*>& textures);

private:
    Gpu& m_gpu;
    Blend m_blend;
    Shader m_fragment;
    QList<quint32> m_format;
    Owned<QRhiGraphicsPipeline> m_pipeline;
};

} // namespace celsmith
