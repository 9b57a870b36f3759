#include "render/passes/surface_pass.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace celsmith {

void SurfacePass::sortBlended() {
    m_blended.clear();
    for (const auto& [draw, sorted] : m_baked->blendSorter.sort(m_camera)) {
        m_blended.push_back({draw, m_gpu.fixedBuffer(QRhiBuffer::IndexBuffer, std::as_bytes(std::span(sorted)))});
    }
}

ViewUniforms SurfacePass::throughHair(ViewUniforms view) const {
    const float depth = m_baked->compiled.fringeDepth();
    const float headDepth = -(view.toView * m_baked->compiled.head[3]).z;
    view.toClip = m_camera.isOrthographic()
                      ? glm::translate(view.toClip, {0, 0, depth})
                      : glm::scale(view.toClip, glm::vec3(1 - depth / std::max(headDepth, 2 * depth)));
    view.style.y = 1;
    return view;
}

void SurfacePass::record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked,
                         const BindingList& lights, const Camera& camera, const ViewUniforms& view, QSize size,
                         const std::vector<QRect>& drawAreas) {
    const bool showsThrough = baked->compiled.showsThroughHair();
    const QStringList& wanted = baked->compiled.screen.buffers;
    if (m_buffers.size != size || m_baked->compiled.screen.buffers != wanted ||
        m_baked->compiled.showsThroughHair() != showsThrough) {
        std::vector<QRhiTexture::Format> formats;
        for (const QString& buffer : wanted) {
            formats.push_back(buffer == "geometry" ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F);
        }
        m_buffers = Target(m_gpu, size, formats, showsThrough ? Target::Depth::WithStencil : Target::Depth::Readable);
    }
    const bool hasMoved = std::exchange(m_camera, camera) != camera || m_baked != baked;
    if (m_baked != baked || m_lights != lights) {
        m_drawer.setScene(m_baked = baked, m_lights = lights);
    }
    if (hasMoved) {
        sortBlended();
    }
    const QRect area(QPoint(int(view.area.x), int(view.area.y)), QPoint(int(view.area.z), int(view.area.w)));
    m_drawer.setArea(area);
    m_drawer.setView(0, view);
    m_drawer.setView(1, throughHair(view));
    m_gpu.submitUploads(commands);

    const CompiledScene& compiled = baked->compiled;
    const auto planOf = [&](size_t draw) -> const MaterialPlan& {
        return compiled.materials[compiled.draws[draw].material].plan;
    };
    const auto shadersOf = [&](size_t draw) -> const auto& { return baked->materials[compiled.draws[draw].material]; };
    std::vector<size_t> opaque;

    std::vector<size_t> backdrops;
    for (size_t i = 0; i < compiled.draws.size(); ++i) {
        if (planOf(i).isBackdrop || planOf(i).alphaMode != AlphaMode::Blend) {
            (planOf(i).isBackdrop ? backdrops : opaque).push_back(i);
        }
    }
    const auto draw = [&](size_t i, DrawState state, size_t viewIndex = 0, QRhiBuffer* indices = nullptr) {
        using enum DrawState::Stencil;
        if (showsThrough) {
            state.stencil = viewIndex == 1                                          ? WhereMarked
                            : compiled.materials[compiled.draws[i].material].isHair ? Mark
                            : state.writesDepth                                     ? Clear
                                                                                    : Ignore;
        }
        if (drawAreas[i].intersects(area)) {
            m_drawer.draw(commands, m_buffers, {{}, size}, viewIndex, i, state, indices);
        }
    };
    const auto drawSurface = [&](size_t i, QRhiGraphicsPipeline::CullMode cull, QRhiBuffer* indices = nullptr) {
        draw(i,
             {shadersOf(i).vertex, shadersOf(i).surface, cull, planOf(i).alphaMode == AlphaMode::Blend,
              planOf(i).writesDepth},
             0, indices);
    };
    const auto drawHull = [&](size_t i) {
        if (shadersOf(i).hullVertex) {
            draw(i, {shadersOf(i).hullVertex, shadersOf(i).hullPixel, QRhiGraphicsPipeline::Front,
                     planOf(i).alphaMode == AlphaMode::Blend});
        }
    };

    m_gpu.beginStep(commands, "Surfaces");
    m_drawer.beginPass(commands, m_buffers);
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
    std::ranges::for_each(opaque, drawHull);
    for (const auto& [i, indices] : m_blended) {
        drawSurface(i, planOf(i).twoSided ? QRhiGraphicsPipeline::None : QRhiGraphicsPipeline::Back, indices.get());
        drawHull(i);
    }
    // Behind hair, everything else steps toward the eye: eyes come out in front of the fringe, but not of their lids.
    if (showsThrough) {
        for (const size_t i : opaque) {
            if (!compiled.materials[compiled.draws[i].material].isHair) {
                draw(i,
                     {.vertex = shadersOf(i).shadowVertex,
                      .fragment = shadersOf(i).shadow,
                      .cull = planOf(i).twoSided ? QRhiGraphicsPipeline::None : QRhiGraphicsPipeline::Back,
                      .writesColor = false},
                     1);
            }
        }
        for (size_t i = 0; i < compiled.draws.size(); ++i) {
            if (planOf(i).throughOpacity > 0) {
                draw(i, {shadersOf(i).vertex, shadersOf(i).surface, QRhiGraphicsPipeline::Back, true, false}, 1);
            }
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

} // namespace celsmith
