#include "render/passes/surface_pass.h"

#include "core/compile/host/contract.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace celsmith {
namespace {

/// The order of calls. The back faces of opaque surfaces come after all front faces, which hide most of them before
/// they are shaded.
enum class Turn { Ground, FrontFaces, BackFaces, Hulls, Blended, FringeDepth, ThroughHair };

Turn turnOf(const MeshPass& pass, const MaterialPlan& plan) {
    if (pass.isBehindHair()) {
        return pass.kind == MeshPass::Kind::FringeDepth ? Turn::FringeDepth : Turn::ThroughHair;
    }
    return plan.isBackdrop                     ? Turn::Ground
           : pass.blends                       ? Turn::Blended
           : pass.kind == MeshPass::Kind::Hull ? Turn::Hulls
                                               : Turn::FrontFaces;
}

} // namespace

void SurfacePass::prepare(const Camera& camera, QSize size) {
    makeBuffers(size);
    const auto& sorter = m_scene.baked().blendSorter;
    if (m_sorter != sorter || (m_camera != camera && !m_sortedIndices.empty())) {
        m_sorter = sorter;
        m_camera = camera;
        listCalls();
    }
    m_camera = camera;
}

void SurfacePass::makeBuffers(QSize size) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    const bool needsStencil = !compiled.plan->seenThroughHair.empty();
    if (m_buffers.size == size && m_bufferNames == compiled.screen().buffers &&
        bool(m_buffers.depthAndStencil) == needsStencil) {
        return;
    }
    m_bufferNames = compiled.screen().buffers;
    std::vector<QRhiTexture::Format> formats;
    for (const QString& name : m_bufferNames) {
        formats.push_back(contract().buffer(name).isExact ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F);
    }
    m_buffers = Target(m_gpu, size, formats, needsStencil ? Target::Depth::WithStencil : Target::Depth::Readable);
}

void SurfacePass::listCalls() {
    const BakedScene& baked = m_scene.baked();
    const CompiledScene& compiled = baked.compiled;
    const auto materialOf = [&](size_t draw) -> const auto& {
        return baked.plan->materials[compiled.draws()[draw].material];
    };
    std::map<Turn, std::vector<MeshDrawer::Call>> turns;
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        for (const MeshPass& pass : materialOf(draw).passes) {
            const Turn turn = turnOf(pass, compiled.materialOf(draw).plan);
            MeshDrawer::Call call{draw, &materialOf(draw).programOf(pass), pass,
                                  pass.isBehindHair() ? 1 + compiled.materialOf(draw).model : 0};
            if (turn == Turn::FrontFaces && pass.cull == MeshPass::Cull::None) {
                turns[Turn::BackFaces].emplace_back(call).state.cull = MeshPass::Cull::Front;
                call.state.cull = MeshPass::Cull::Back;
            }
            if (turn != Turn::Blended) {
                turns[turn].push_back(call);
            }
        }
    }
    m_sortedIndices.clear();
    for (const auto& [draw, sorted] : m_sorter->sort(m_camera)) {
        m_sortedIndices.push_back(m_gpu.fixedBuffer(QRhiBuffer::IndexBuffer, std::as_bytes(std::span(sorted))));
        for (const MeshPass& pass : materialOf(draw).passes) {
            if (!pass.isBehindHair()) {
                turns[Turn::Blended].emplace_back(draw, &materialOf(draw).programOf(pass), pass).indices =
                    pass.kind == MeshPass::Kind::Surface ? m_sortedIndices.back().get() : nullptr;
            }
        }
    }
    m_calls = turns | std::views::values | std::views::join | std::ranges::to<std::vector>();
}

ViewUniforms SurfacePass::throughHair(ViewUniforms view, const HeadFrame& head) const {
    const float depth = head.fringeDepth;
    const float headDepth = -(view.toView * head.toWorld[3]).z;
    view.toClip = m_camera.isOrthographic()
                      ? glm::translate(view.toClip, {0, 0, depth})
                      : glm::scale(view.toClip, glm::vec3(1 - depth / std::max(headDepth, 2 * depth)));
    view.isThroughHair = true;
    return view;
}

QRhiShaderResourceBinding SurfacePass::recordBehind(QRhiCommandBuffer& commands, const ViewUniforms& view,
                                                    const QRect& area) {
    if (m_behind.size != m_buffers.size) {
        m_behind = Target(m_gpu, m_buffers.size, {QRhiTexture::RGBA32F}, Target::Depth::Readable);
    }
    m_behindDrawer.prepare({});
    m_behindDrawer.setView(0, view);
    m_gpu.submitUploads(commands);
    m_gpu.beginStep(commands, "Depth behind");
    commands.beginPass(m_behind.target.get(), Qt::transparent, {1, 0});
    const BakedScene& baked = m_scene.baked();
    for (size_t draw = 0; draw < baked.compiled.draws().size(); ++draw) {
        const BakedPlan::Material& material = baked.plan->materials[baked.compiled.draws()[draw].material];
        if (material.geometry.fragment) {
            m_behindDrawer.draw(
                commands, m_behind,
                {draw, &material.geometry, {.cull = material.passes.front().cull}, 0, {{}, m_behind.size}, area});
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
    return QRhiShaderResourceBinding::sampledTexture(BehindBinding, QRhiShaderResourceBinding::FragmentStage,
                                                     m_behind.texture(), m_gpu.sampler(QRhiSampler::Nearest));
}

void SurfacePass::record(QRhiCommandBuffer& commands, const BindingList& lights, const ViewUniforms& view,
                         const Coverage& coverage) {
    const QRect area(QPoint(view.area.x, view.area.y), QPoint(view.area.z, view.area.w));
    BindingList shared = lights;
    if (m_scene.baked().plan->readsDepthBehind) {
        shared.push_back(recordBehind(commands, view, area));
    }
    m_drawer.prepare(shared);
    m_drawer.setView(0, view);
    const std::vector<HeadFrame>& heads = m_scene.baked().compiled.heads();
    for (size_t model = 0; model < heads.size(); ++model) {
        m_drawer.setView(1 + model, throughHair(view, heads[model]));
    }
    m_gpu.submitUploads(commands);

    m_gpu.beginStep(commands, "Surfaces");
    commands.beginPass(m_buffers.target.get(), Qt::transparent, {1, 0});
    for (MeshDrawer::Call call : m_calls) {
        if (coverage.ofDraw(call.draw).intersects(area)) {
            call.viewport = {{}, m_buffers.size};
            call.scissor = area;
            m_drawer.draw(commands, m_buffers, call);
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

} // namespace celsmith
