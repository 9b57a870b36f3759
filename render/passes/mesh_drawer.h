#pragma once

#include "render/gpu/gpu.h"
#include "render/passes/head_start.h"
#include "render/shaders/baked_scene.h"

namespace celsmith {

/// How one pass draws a mesh. Each distinct state is one pipeline.
struct DrawState {
    /// The stencil is 1 where hair is in front.
    enum class Stencil { Ignore, Clear, Mark, WhereMarked };

    Shader vertex;
    Shader fragment;
    QRhiGraphicsPipeline::CullMode cull = QRhiGraphicsPipeline::None;
    bool blends = false;
    bool writesDepth = true;
    bool writesColor = true;
    Stencil stencil = Stencil::Ignore;
    bool mirrored = false; ///< Set by the drawer.

    auto operator<=>(const DrawState&) const = default;
};

/// Draws the meshes of a compiled scene into one target, for the shadow pass and the surface pass alike.
class MeshDrawer {
public:
    MeshDrawer(Gpu& gpu, size_t viewCount);

    /// `shared` holds what the pass binds besides views and the material's own values.
    void setScene(const std::shared_ptr<const BakedScene>& baked, const BindingList& shared);
    void setView(size_t index, ViewUniforms view);
    /// Later draws leave all else alone. By default, their whole viewport.
    void setArea(const QRect& area) { m_area = area; }

    void beginPass(QRhiCommandBuffer& commands, const Target& target) {
        m_headStart.beginPass(commands, *target.target);
    }
    /// Pipelines are kept for as long as targets have the same formats. `indices` takes the place of the mesh's own.
    void draw(QRhiCommandBuffer& commands, const Target& target, const QRect& viewport, size_t view, size_t draw,
              DrawState state, QRhiBuffer* indices = nullptr);

private:
    struct MaterialResources {
        BindingList bindings; ///< All but the view.
        Owned<QRhiBuffer> values;
        std::map<size_t, Owned<QRhiShaderResourceBindings>> byView;
    };
    struct CachedPipeline {
        Owned<QRhiGraphicsPipeline> pipeline;
        int lastUsed = 0;
    };

    QRhiShaderResourceBindings* resourcesOf(size_t material, size_t view);
    QRhiGraphicsPipeline* pipeline(const DrawState& state, const Target& target, QRhiShaderResourceBindings* resources);

    Gpu& m_gpu;
    HeadStart m_headStart;
    std::shared_ptr<const BakedScene> m_baked;
    Owned<QRhiBuffer> m_views;
    Owned<QRhiBuffer> m_drawValues;
    Owned<QRhiTexture> m_pose;
    std::vector<MaterialResources> m_materials;
    std::map<std::pair<DrawState, QList<quint32>>, CachedPipeline> m_pipelines;
    int m_sceneCount = 0;
    QRect m_area;
};

} // namespace celsmith
