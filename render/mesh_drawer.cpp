#include "render/mesh_drawer.h"

#include "render/pose_textures.h"

namespace celsmith {
namespace {

QRhiVertexInputLayout vertexLayout() {
    using Attribute = QRhiVertexInputAttribute;
    constexpr quint32 hull = offsetof(Vertex, hullNormals);
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vertex)}});
    layout.setAttributes({{0, 0, Attribute::Float3, offsetof(Vertex, position)},
                          {0, 1, Attribute::Float3, offsetof(Vertex, normal)},
                          {0, 2, Attribute::Float4, offsetof(Vertex, tangent)},
                          {0, 3, Attribute::Float4, offsetof(Vertex, uv0)},
                          {0, 4, Attribute::Float4, offsetof(Vertex, color)},
                          {0, 5, Attribute::Float4, hull},
                          {0, 6, Attribute::Float4, hull + sizeof(glm::vec4)},
                          {0, 7, Attribute::Float4, offsetof(Vertex, joints)},
                          {0, 8, Attribute::Float4, offsetof(Vertex, weights)},
                          {0, 9, Attribute::Float2, offsetof(Vertex, morphs)}});
    return layout;
}

ObjectUniforms objectUniforms(const Stage& stage, size_t draw) {
    const Instance& instance = stage.draws[draw].instance;
    const MaterialPlan& plan = stage.materials[stage.draws[draw].material].plan;

    const glm::dmat3 axes(instance.transform);
    const double scale = instance.scale();
    return {instance.transform,
            glm::mat3(glm::transpose(glm::inverse(axes)) * scale),
            {stage.idOf(draw), scale, plan.throughOpacity, 0}};
}

} // namespace

MeshDrawer::MeshDrawer(Gpu& gpu, size_t viewCount)
    : m_gpu(gpu), m_views(gpu.uniformBuffer(viewCount * gpu.stride<ViewUniforms>())) {}

void MeshDrawer::setStage(const std::shared_ptr<const BakedStage>& baked, const BindingList& shared) {
    m_baked = baked;
    // Recent pipelines stay, so that undo and bypass do not build them again.
    constexpr int stagesToKeep = 16;
    ++m_stageCount;
    std::erase_if(m_pipelines, [&](const auto& entry) { return entry.second.lastUsed + stagesToKeep < m_stageCount; });

    const std::vector<Draw>& draws = baked->stage.draws;
    const size_t stride = m_gpu.stride<ObjectUniforms>();
    std::vector<std::byte> objects(std::max<size_t>(draws.size(), 1) * stride);
    for (size_t i = 0; i < draws.size(); ++i) {
        const ObjectUniforms object = objectUniforms(baked->stage, i);
        std::memcpy(&objects[i * stride], &object, sizeof(object));
        m_gpu.mesh(draws[i].instance.mesh);
    }
    m_objects = m_gpu.uniformBuffer(objects.size());
    m_gpu.uploads().updateDynamicBuffer(m_objects.get(), 0, m_objects->size(), objects.data());

    BindingList common = shared;
    m_pose = bindPose(m_gpu, baked->stage, common);
    m_materials.clear();
    for (const StagedMaterial& material : baked->stage.materials) {
        const auto dynamic = QRhiShaderResourceBinding::uniformBufferWithDynamicOffset;
        BindingList list = common;
        list.push_back(dynamic(ViewBinding, allStages, m_views.get(), sizeof(ViewUniforms)));
        list.push_back(dynamic(ObjectBinding, allStages, m_objects.get(), sizeof(ObjectUniforms)));
        auto values = m_gpu.bindPlan(material.plan.bindings, FirstTextureBinding, list);
        m_materials.push_back({std::move(values), m_gpu.resources(list)});
    }
}

void MeshDrawer::setView(size_t index, ViewUniforms view) {
    view.style.z = float(m_baked->stage.pose.shapes.size());
    m_gpu.write(*m_views, view, index * m_gpu.stride<ViewUniforms>());
}

void MeshDrawer::draw(QRhiCommandBuffer& commands, const Target& target, const QRect& viewport, size_t view,
                      size_t draw, DrawState state, QRhiBuffer* indices) {
    const auto& [instance, material] = m_baked->stage.draws[draw];
    if (instance.bounds.isEmpty()) {
        return;
    }
    QRhiShaderResourceBindings* resources = m_materials[material].resources.get();
    state.mirrored = glm::determinant(glm::dmat3(instance.transform)) < 0;
    QRhiGraphicsPipeline* made = pipeline(state, target, resources);
    if (!m_gpu.status()) {
        return;
    }
    commands.setGraphicsPipeline(made);
    if (state.stencil != DrawState::Stencil::Ignore) {
        commands.setStencilRef(state.stencil == DrawState::Stencil::Clear ? 0 : 1);
    }
    const QRectF area = m_gpu.deviceRect(viewport, target.size);
    commands.setViewport({float(area.x()), float(area.y()), float(area.width()), float(area.height())});
    const QRect scissor = m_gpu.deviceRect(m_area.isNull() ? viewport : m_area, target.size);
    commands.setScissor({scissor.x(), scissor.y(), scissor.width(), scissor.height()});
    const std::array<QRhiCommandBuffer::DynamicOffset, 2> offsets{
        {{ViewBinding, quint32(view) * m_gpu.stride<ViewUniforms>()},
         {ObjectBinding, quint32(draw) * m_gpu.stride<ObjectUniforms>()}}};
    commands.setShaderResources(resources, int(offsets.size()), offsets.data());
    const Gpu::MeshBuffers& buffers = m_gpu.mesh(instance.mesh);
    const QRhiCommandBuffer::VertexInput vertices(buffers.vertices.get(), 0);
    commands.setVertexInput(0, 1, &vertices, indices ? indices : buffers.indices.get(), 0,
                            QRhiCommandBuffer::IndexUInt32);
    commands.drawIndexed(quint32(instance.mesh->indices.size()));
}

QRhiGraphicsPipeline* MeshDrawer::pipeline(const DrawState& state, const Target& target,
                                           QRhiShaderResourceBindings* resources) {
    CachedPipeline& cached =
        m_pipelines[{state, target.pass->serializedFormat() + resources->serializedLayoutDescription()}];
    cached.lastUsed = m_stageCount;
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
