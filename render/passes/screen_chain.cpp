#include "render/passes/screen_chain.h"

#include "core/compile/host/contract.h"

namespace celsmith {

namespace {

QRegion shrunk(const ScreenPassPlan& pass, const QRegion& drawn, QSize size) {
    QRegion small;
    for (const QRect& rect : drawn) {
        small += QRect(QPoint(rect.left() / pass.shrink, rect.top() / pass.shrink),
                       QPoint(rect.right() / pass.shrink, rect.bottom() / pass.shrink));
    }
    return pass.isNearModel ? small : QRect({}, size);
}

} // namespace

ScreenChain::ScreenChain(Gpu& gpu, const SceneResources& scene)
    : m_gpu(gpu), m_scene(scene), m_view(gpu.uniformBuffer(sizeof(ViewUniforms))) {}

QRhiTexture* ScreenChain::record(QRhiCommandBuffer& commands, const Target& surfaces, const ViewUniforms& view,
                                 const QRect& area, const Coverage& coverage) {
    const BakedScene& baked = m_scene.baked();
    const ScreenPlan& plan = baked.compiled.screen();
    std::erase_if(m_steps, [&](const auto& step) {
        return !std::ranges::contains(plan.passes, step.first, &ScreenPassPlan::target);
    });
    QMap<QString, QRhiTexture*> buffers;
    for (qsizetype slot = 0; slot < plan.buffers.size(); ++slot) {
        buffers[contract().buffer(plan.buffers[slot]).sampler()] = surfaces.texture(size_t(slot));
    }
    const bool hasCompute =
        m_gpu.rhi().isFeatureSupported(QRhi::Compute) && !qEnvironmentVariableIsSet("CELSMITH_NO_COMPUTE");
    m_gpu.write(*m_view, view);

    QRhiTexture* picture = surfaces.texture();
    for (size_t i = 0; i < plan.passes.size() && !area.isEmpty(); ++i) {
        const ScreenPassPlan& pass = plan.passes[i];
        const BakedProgram& program = baked.plan->chain[i];
        Step& step = m_steps.try_emplace(pass.target, m_gpu).first->second;
        // A sum of three is cheaper as it stands than as a running one.
        const bool computes = hasCompute && program.compute &&
                              pass.reachInPixels.in(baked.compiled).x * view.pictureSize.y / referenceHeight >= 2;
        const QSize size((surfaces.size.width() + pass.shrink - 1) / pass.shrink,
                         (surfaces.size.height() + pass.shrink - 1) / pass.shrink);
        if (const std::tuple wanted(size, pass.isExact, computes); std::exchange(step.madeFor, wanted) != wanted) {
            // Nothing reads outside the area, so nothing is cleared.
            step.target = Target(m_gpu, size, {pass.isExact ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F},
                                 Target::Depth::None, QRhiTextureRenderTarget::PreserveColorContents,
                                 computes ? QRhiTexture::UsedWithLoadStore : QRhiTexture::Flags());
            step.marked = QRect({}, surfaces.size);
        }
        const QRhiShaderResourceBinding::StageFlags stages =
            computes ? computeStage : QRhiShaderResourceBinding::FragmentStage;
        BindingList bindings = m_scene.bindingsOf(program, FirstTextureBinding, stages, buffers);
        bindings.push_back(QRhiShaderResourceBinding::uniformBuffer(ViewBinding, stages, m_view.get()));
        m_gpu.submitUploads(commands);

        m_gpu.beginStep(commands, pass.target.toUtf8());
        if (computes) {
            compute(commands, step, program.compute, bindings, pass.sumsRows ? area.size().transposed() : area.size());
        } else {
            // A pass near the model gives zero elsewhere, so it draws only what is marked now or was last time.
            const QRegion marked = pass.isNearModel ? coverage.model() : area;
            const QRegion drawn = (marked | step.marked) & area;
            step.marked = marked | (step.marked - area);
            commands.beginPass(step.target.target.get(), Qt::transparent, {1, 0});
            step.drawer.draw(commands, *step.target.target, program.vertex, program.fragment, bindings,
                             pass.shrink > 1 ? shrunk(pass, drawn, size) : drawn);
            commands.endPass();
        }
        m_gpu.endStep(commands);
        picture = buffers[pass.target] = step.target.texture();
    }
    return picture;
}

/// `runs` is the number of rows or columns, by their length.
void ScreenChain::compute(QRhiCommandBuffer& commands, Step& step, const Shader& shader, BindingList bindings,
                          QSize runs) {
    constexpr int threadsInGroup = 32;
    constexpr int runLength = 128;
    bindings.push_back(QRhiShaderResourceBinding::imageStore(PassBinding, computeStage, step.target.texture(), 0));
    const auto resources = m_gpu.resources(bindings);
    if (std::exchange(step.computeShader, shader) != shader) {
        step.computePipeline.reset(m_gpu.rhi().newComputePipeline());
        step.computePipeline->setShaderStage({QRhiShaderStage::Compute, *shader});
        step.computePipeline->setShaderResourceBindings(resources.get());
        m_gpu.create(*step.computePipeline);
    }
    if (!m_elsewhere.target) {
        m_elsewhere = Target(m_gpu, {1, 1}, {QRhiTexture::RGBA8});
    }
    if (m_gpu.status()) {
        // QRhi leaves the last target bound on Direct3D 11, where a compute shader then reads it as zeros.
        commands.beginPass(m_elsewhere.target.get(), Qt::transparent, {1, 0});
        commands.endPass();
        commands.beginComputePass();
        commands.setComputePipeline(step.computePipeline.get());
        commands.setShaderResources(resources.get());
        commands.dispatch((runs.width() + threadsInGroup - 1) / threadsInGroup,
                          (runs.height() + runLength - 1) / runLength, 1);
        commands.endComputePass();
    }
}

} // namespace celsmith
