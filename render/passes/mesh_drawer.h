#pragma once

#include "render/passes/scene_resources.h"

namespace celsmith {

/// Draws the meshes of a scene into one target, for the shadow pass and the surface pass alike.
class MeshDrawer {
public:
    /// What one call draws, and where.
    struct Call {
        size_t draw = 0;
        const BakedProgram* program = nullptr;
        MeshPass state; ///< Its order plays no part.
        size_t view = 0;
        QRect viewport;
        QRect scissor;
        QRhiBuffer* indices = nullptr; ///< In the place of the mesh's own.
    };

    MeshDrawer(Gpu& gpu, const SceneResources& scene, size_t viewCount);

    /// Call before each pass. `shared` holds what it binds besides its views, the pose and each program's own.
    void prepare(const BindingList& shared);
    void setView(size_t index, ViewUniforms view);
    /// Pipelines are kept for as long as targets have the same formats.
    void draw(QRhiCommandBuffer& commands, const Target& target, const Call& call);

private:
    struct PipelineKey {
        Shader vertex;
        Shader fragment;
        MeshPass state;
        bool isMirrored = false;
        QList<quint32> layout;

        bool operator<(const PipelineKey& other) const {
            return std::tie(vertex, fragment, state, isMirrored, layout) <
                   std::tie(other.vertex, other.fragment, other.state, other.isMirrored, other.layout);
        }
    };
    struct CachedPipeline {
        Owned<QRhiGraphicsPipeline> pipeline;
        int lastUsed = 0; ///< In that version of the plan.
    };

    QRhiShaderResourceBindings* resourcesOf(const BakedProgram& program, size_t view);
    QRhiGraphicsPipeline* pipeline(const PipelineKey& key, const Target& target, QRhiShaderResourceBindings* resources);

    Gpu& m_gpu;
    const SceneResources& m_scene;
    int m_planVersion = 0;
    BindingList m_shared;
    Owned<QRhiBuffer> m_views;
    std::map<std::pair<const BakedProgram*, size_t>, Owned<QRhiShaderResourceBindings>> m_resources;
    std::map<PipelineKey, CachedPipeline> m_pipelines;
};

} // namespace celsmith
