#include "render/surface_pass.h"

#include <algorithm>

namespace celsmith {

void SurfacePass::record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedStage>& baked,
                         const BindingList& lights, const ViewUniforms& view, QSize size) {
    const QStringList& wanted = baked->stage.screen.buffers;
    if (m_buffers.size != size || m_baked->stage.screen.buffers != wanted) {
        std::vector<QRhiTexture::Format> formats;
        for (const QString& buffer : wanted) {
            formats.push_back(buffer == "geometry" ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F);
        }
        m_buffers = Target(m_gpu, size, formats, true);
    }
    if (m_baked != baked || m_lights != lights) {
        m_drawer.setStage(m_baked = baked, m_lights = lights);
    }
    m_drawer.setView(0, view);
    m_gpu.submitUploads(commands);

    const Stage& stage = baked->stage;
    const auto planOf = [&](size_t draw) -> const MaterialPlan& {
        return stage.materials[stage.draws[draw].material].plan;
    };
    const auto shadersOf = [&](size_t draw) -> const auto& { return baked->materials[stage.draws[draw].material]; };
    std::vector<size_t> opaque;
    std::vector<size_t> blended;
    std::vector<size_t> backdrops;
    for (size_t i = 0; i < stage.draws.size(); ++i) {
        (planOf(i).isBackdrop ? backdrops : planOf(i).alphaMode == AlphaMode::Blend ? blended : opaque).push_back(i);
    }
    const auto nearness = [&](size_t draw) {
        return (view.toView * glm::vec4(stage.draws[draw].instance.bounds.centre(), 1)).z;
    };
    std::ranges::stable_sort(blended, {}, nearness);
    const auto draw = [&](size_t i, const DrawState& state) {
        m_drawer.draw(commands, m_buffers, {{}, size}, 0, i, state);
    };
    const auto drawSurface = [&](size_t i, QRhiGraphicsPipeline::CullMode cull) {
        draw(i, {baked->meshVertex, shadersOf(i).surface, cull, planOf(i).alphaMode == AlphaMode::Blend,
                 planOf(i).writesDepth});
    };

    commands.debugMarkBegin("Surfaces");
    commands.beginPass(m_buffers.target.get(), Qt::transparent, {1, 0});
    for (const size_t i : backdrops) {
        drawSurface(i, QRhiGraphicsPipeline::Back);
    }
    for (const size_t i : opaque) {
        drawSurface(i, QRhiGraphicsPipeline::Back);
    }
    // Back faces come after all front faces, which hide most of them before they are shaded.
    for (const size_t i : opaque) {
        if (planOf(i).twoSided) {
            drawSurface(i, QRhiGraphicsPipeline::Front);
        }
    }
    for (const size_t i : opaque) {
        if (shadersOf(i).hullVertex) {
            draw(i, {shadersOf(i).hullVertex, shadersOf(i).hullPixel, QRhiGraphicsPipeline::Front});
        }
    }
    for (const size_t i : blended) {
        if (planOf(i).twoSided) {
            drawSurface(i, QRhiGraphicsPipeline::Front);
        }
        drawSurface(i, QRhiGraphicsPipeline::Back);
    }
    commands.endPass();
    commands.debugMarkEnd();
}

} // namespace celsmith
