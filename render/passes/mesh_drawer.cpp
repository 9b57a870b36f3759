#include "render/passes/mesh_drawer.h"

#include "render/passes/pose_textures.h"

namespace celsmith {
namespace {

/// Read as the attributes of a single instance. At a dynamic offset of a uniform buffer, they would make the software
/// driver map a new descriptor set for each draw.
struct DrawValues {
    glm::mat3x4 rowsToWorld;
    glm::vec3 info;
};

QRhiVertexInputLayout vertexLayout() {
    using Attribute = QRhiVertexInputAttribute;
    constexpr quint32 hull = offsetof(Vertex, hullNormals);
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vertex)}, {sizeof(DrawValues), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{0, 0, Attribute::Float3, offsetof(Vertex, position)},
                          {0, 1, Attribute::Float3, offsetof(Vertex, normal)},
                          {0, 2, Attribute::Float4, offsetof(Vertex, tangent)},
                          {0, 3, Attribute::Float4, offsetof(Vertex, uv0)},
                          {0, 4, Attribute::Float4, offsetof(Vertex, color)},
                          {0, 5, Attribute::Float4, hull},
                          {0, 6, Attribute::Float4, hull + sizeof(glm::vec4)},
                          {0, 7, Attribute::Float4, offsetof(Vertex, joints)},
                          {0, 8, Attribute::Float4, offsetof(Vertex, weights)},
                          {0, 9, Attribute::Float2, offsetof(Vertex, morphs)},
                          {0, 14, Attribute::Float2, offsetof(Vertex, sheet)},
                          {1, 10, Attribute::Float4, 0},
                          {1, 11, Attribute::Float4, sizeof(glm::vec4)},
                          {1, 12, Attribute::Float4, 2 * sizeof(glm::vec4)},
                          {1, 13, Attribute::Float3, offsetof(DrawValues, info)}});
    return layout;
}

std::vector<DrawValues> drawValuesOf(const CompiledScene& compiled) {
    std::vector<DrawValues> values(std::max<size_t>(compiled.draws.size(), 1));
    for (size_t i = 0; i < compiled.draws.size(); ++i) {
        const auto& [instance, material] = compiled.draws[i];
        values[i] = {glm::transpose(instance.transform),
                     {compiled.idOf(i), compiled.materials[material].plan.throughOpacity, instance.scale()}};
    }
    return values;
}

} // namespace

MeshDrawer::MeshDrawer(Gpu& gpu, size_t viewCount)
    : m_gpu(gpu), m_headStart(gpu.rhi()), m_views(gpu.uniformBuffer(viewCount * gpu.stride<ViewUniforms>())) {}

void MeshDrawer::setScene(const std::shared_ptr<const BakedScene>& baked, const BindingList& shared) {
    m_baked = baked;
    // Recent pipelines stay, so that undo and bypass do not build them again.
    constexpr int scenesToKeep = 16;
    ++m_sceneCount;
    std::erase_if(m_pipelines, [&](const auto& entry) { return entry.second.lastUsed + scenesToKeep < m_sceneCount; });

    for (const Draw& draw : baked->compiled.draws) {
        m_gpu.mesh(draw.instance.mesh);
    }
    m_drawValues = m_gpu.fixedBuffer(QRhiBuffer::VertexBuffer,
                                     std::as_bytes(std::span<const DrawValues>(drawValuesOf(baked->compiled))));

    BindingList common = shared;
    m_pose = bindPose(m_gpu, baked->compiled, common);
    m_materials.clear();
    for (const CompiledMaterial& material : baked->compiled.materials) {
        MaterialResources& made = m_materials.emplace_back(common);
        made.values = m_gpu.bindPlan(material.plan.bindings, FirstTextureBinding, made.bindings);
    }
}

QRhiShaderResourceBindings* MeshDrawer::resourcesOf(size_t material, size_t view) {
    Owned<QRhiShaderResourceBindings>& resources = m_materials[material].byView[view];
    if (!resources) {
        BindingList list = m_materials[material].bindings;
        list.push_back(QRhiShaderResourceBinding::uniformBuffer(
            ViewBinding, allStages, m_views.get(), quint32(view) * m_gpu.stride<ViewUniforms>(), sizeof(ViewUniforms)));
        resources = m_gpu.resources(list);
    }
    return resources.get();
}

void MeshDrawer::setView(size_t index, ViewUniforms view) {
    view.style.z = float(m_baked->compiled.pose.shapes.size());
    m_gpu.write(*m_views, view, index * m_gpu.stride<ViewUniforms>());
}

void MeshDrawer::draw(QRhiCommandBuffer& commands, const Target& target, const QRect& viewport, size_t view,
                      size_t draw, DrawState state, QRhiBuffer* indices) {
    const auto& [instance, material] = m_baked->compiled.draws[draw];
    if (instance.bounds.isEmpty()) {
        return;
    }
    QRhiShaderResourceBindings* resources = resourcesOf(material, view);
    state.mirrored = glm::determinant(glm::dmat3(instance.transform)) < 0;
    QRhiGraphicsPipeline* made = pipeline(state, target, resources);
    if (!m_gpu.status()) {
        return;
    }
    m_headStart.beforeDraw(commands, instance.mesh->indices.size() / 3);
    commands.setGraphicsPipeline(made);
    if (state.stencil != DrawState::Stencil::Ignore) {
        commands.setStencilRef(state.stencil == DrawState::Stencil::Clear ? 0 : 1);
    }
    const QRectF area = m_gpu.deviceRect(viewport, target.size);
    commands.setViewport({float(area.x()), float(area.y()), float(area.width()), float(area.height())});
    const QRect scissor = m_gpu.deviceRect(m_area.isNull() ? viewport : m_area, target.size);
    commands.setScissor({scissor.x(), scissor.y(), scissor.width(), scissor.height()});
    commands.setShaderResources(resources);
    const Gpu::MeshBuffers& buffers = m_gpu.mesh(instance.mesh);
    const std::array<QRhiCommandBuffer::VertexInput, 2> inputs{
        {{buffers.vertices.get(), 0}, {m_drawValues.get(), quint32(draw * sizeof(DrawValues))}}};
    commands.setVertexInput(0, int(inputs.size()), inputs.data(), indices ? indices : buffers.indices.get(), 0,
                            QRhiCommandBuffer::IndexUInt32);
    commands.drawIndexed(quint32(instance.mesh->indices.size()));
}

QRhiGraphicsPipeline* MeshDrawer::pipeline(const DrawState& state, const Target& target,
                                           QRhiShaderResourceBindings* resources) {
    CachedPipeline& cached =
        m_pipelines[{state, target.pass->serializedFormat() + resources->serializedLayoutDescription()}];
    cached.lastUsed = m_sceneCount;
    if (!cached.pipeline) {
        cached.pipeline.reset(m_gpu.rhi().newGraphicsPipeline());
        QRhiGraphicsPipeline& pipeline = *cached.pipeline;
        pipeline.setShaderStages(
            {{QRhiShaderStage::Vertex, *state.vertex}, {QRhiShaderStage::Fragment, *state.fragment}});
        pipeline.setVertexInputLayout(vertexLayout());
        pipeline.setFlags(QRhiGraphicsPipeline::UsesScissor);
        pipeline.setCullMode(state.cull);
        pipeline.setFrontFace(m_gpu.frontFace(state.mirrored));
        pipeline.setDepthTest(true);
        pipeline.setDepthOp(QRhiGraphicsPipeline::LessOrEqual);
        pipeline.setDepthWrite(state.writesDepth);
        if (state.stencil != DrawState::Stencil::Ignore) {
            const bool reads = state.stencil == DrawState::Stencil::WhereMarked;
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
