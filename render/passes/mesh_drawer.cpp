#include "render/passes/mesh_drawer.h"

#include "render/shaders/vertex_inputs.h"

namespace celsmith {
namespace {

QRhiVertexInputLayout vertexLayout() {
    using Attribute = QRhiVertexInputAttribute;
    constexpr std::array formats{Attribute::Float, Attribute::Float2, Attribute::Float3, Attribute::Float4};
    std::vector<Attribute> attributes;
    for (const VertexInput& input : vertexInputs()) {
        attributes.emplace_back(int(input.isPerDraw), int(attributes.size()), formats[size_t(input.floats - 1)],
                                quint32(input.offset));
    }
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vertex)}, {sizeof(DrawValues), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes(attributes.begin(), attributes.end());
    return layout;
}

QRhiGraphicsPipeline::CullMode cullModeOf(MeshPass::Cull cull) {
    return cull == MeshPass::Cull::None    ? QRhiGraphicsPipeline::None
           : cull == MeshPass::Cull::Front ? QRhiGraphicsPipeline::Front
                                           : QRhiGraphicsPipeline::Back;
}

} // namespace

MeshDrawer::MeshDrawer(Gpu& gpu, const SceneResources& scene, size_t viewCount)
    : m_gpu(gpu), m_scene(scene), m_views(gpu.uniformBuffer(viewCount * gpu.stride<ViewUniforms>())) {}

void MeshDrawer::prepare(const BindingList& shared) {
    if (m_planVersion == m_scene.planVersion() && m_shared == shared) {
        return;
    }
    m_planVersion = m_scene.planVersion();
    m_shared = shared;
    m_resources.clear();
    // Recent pipelines stay, so that undo and bypass do not build them again.
    constexpr int plansToKeep = 16;
    std::erase_if(m_pipelines, [&](const auto& entry) { return entry.second.lastUsed + plansToKeep < m_planVersion; });
}

QRhiShaderResourceBindings* MeshDrawer::resourcesOf(const BakedProgram& program, size_t view) {
    Owned<QRhiShaderResourceBindings>& resources = m_resources[{&program, view}];
    if (!resources) {
        BindingList list = m_scene.bindingsOf(program, FirstTextureBinding, allStages);
        list.append_range(m_shared);
        list.append_range(m_scene.poseBindings());
        list.push_back(QRhiShaderResourceBinding::uniformBuffer(
            ViewBinding, allStages, m_views.get(), quint32(view) * m_gpu.stride<ViewUniforms>(), sizeof(ViewUniforms)));
        resources = m_gpu.resources(list);
    }
    return resources.get();
}

void MeshDrawer::setView(size_t index, ViewUniforms view) {
    view.shapeCount = int(m_scene.baked().compiled.pose().shapes.size());
    m_gpu.write(*m_views, view, index * m_gpu.stride<ViewUniforms>());
}

void MeshDrawer::draw(QRhiCommandBuffer& commands, const Target& target, const Call& call) {
    const Instance& instance = m_scene.baked().compiled.draws()[call.draw].instance;
    if (instance.bounds.isEmpty()) {
        return;
    }
    QRhiShaderResourceBindings* resources = resourcesOf(*call.program, call.view);
    PipelineKey key{call.program->vertex, call.program->fragment, call.state,
                    glm::determinant(glm::dmat3(instance.transform)) < 0,
                    target.pass->serializedFormat() + resources->serializedLayoutDescription()};
    key.state.order = 0;
    QRhiGraphicsPipeline* made = pipeline(key, target, resources);
    if (!m_gpu.status()) {
        return;
    }
    commands.setGraphicsPipeline(made);
    if (call.state.stencil != MeshPass::Stencil::Ignore) {
        commands.setStencilRef(call.state.stencil == MeshPass::Stencil::Clear ? 0 : 1);
    }
    const QRectF area = m_gpu.deviceRect(call.viewport, target.size);
    commands.setViewport({float(area.x()), float(area.y()), float(area.width()), float(area.height())});
    const QRect scissor = m_gpu.deviceRect(call.scissor, target.size);
    commands.setScissor({scissor.x(), scissor.y(), scissor.width(), scissor.height()});
    commands.setShaderResources(resources);
    const Gpu::MeshBuffers& buffers = m_gpu.mesh(instance.mesh);
    const std::array<QRhiCommandBuffer::VertexInput, 2> inputs{
        {{buffers.vertices.get(), 0}, {m_scene.drawValues(), quint32(call.draw * sizeof(DrawValues))}}};
    commands.setVertexInput(0, int(inputs.size()), inputs.data(), call.indices ? call.indices : buffers.indices.get(),
                            0, QRhiCommandBuffer::IndexUInt32);
    commands.drawIndexed(quint32(instance.mesh->indices.size()));
}

QRhiGraphicsPipeline* MeshDrawer::pipeline(const PipelineKey& key, const Target& target,
                                           QRhiShaderResourceBindings* resources) {
    const MeshPass& state = key.state;
    CachedPipeline& cached = m_pipelines[key];
    cached.lastUsed = m_planVersion;
    if (!cached.pipeline) {
        cached.pipeline.reset(m_gpu.rhi().newGraphicsPipeline());
        QRhiGraphicsPipeline& pipeline = *cached.pipeline;
        pipeline.setShaderStages({{QRhiShaderStage::Vertex, *key.vertex}, {QRhiShaderStage::Fragment, *key.fragment}});
        pipeline.setVertexInputLayout(vertexLayout());
        pipeline.setFlags(QRhiGraphicsPipeline::UsesScissor);
        pipeline.setCullMode(cullModeOf(state.cull));
        pipeline.setFrontFace(m_gpu.frontFace(key.isMirrored));
        pipeline.setDepthTest(true);
        pipeline.setDepthOp(QRhiGraphicsPipeline::LessOrEqual);
        pipeline.setDepthWrite(state.writesDepth);
        if (state.stencil != MeshPass::Stencil::Ignore) {
            const bool reads = state.stencil == MeshPass::Stencil::WhereMarked;
            const QRhiGraphicsPipeline::StencilOpState rule{.passOp = QRhiGraphicsPipeline::Replace,
                                                            .compareOp = reads ? QRhiGraphicsPipeline::Equal
                                                                               : QRhiGraphicsPipeline::Always};
            pipeline.setFlags(pipeline.flags() | QRhiGraphicsPipeline::UsesStencilRef);
            pipeline.setStencilTest(true);
            pipeline.setStencilFront(rule);
            pipeline.setStencilBack(rule);
        }
        // QRhi's default factors blend premultiplied colour.
        const std::vector<QRhiGraphicsPipeline::TargetBlend> blends(
            target.colors.size(), {.colorWrite = QRhiGraphicsPipeline::ColorMask::fromInt(state.writesColor ? 15 : 0),
                                   .enable = state.blends});
        pipeline.setTargetBlends(blends.begin(), blends.end());
        pipeline.setShaderResourceBindings(resources);
        pipeline.setRenderPassDescriptor(target.pass.get());
        m_gpu.create(pipeline);
    }
    cached.pipeline->setRenderPassDescriptor(target.pass.get());
    return cached.pipeline.get();
}

} // namespace celsmith
