#pragma once

#include "render/passes/coverage.h"
#include "render/passes/scene_resources.h"
#include "render/passes/screen_pass.h"
#include "render/shaders/uniforms.h"

namespace celsmith {

/// Runs the passes of a compiled scene's screen plan over the buffers that its surfaces wrote.
class ScreenChain {
public:
    ScreenChain(Gpu& gpu, const SceneResources& scene);

    /// Gives the finished picture, which is valid only within `area`.
    QRhiTexture* record(QRhiCommandBuffer& commands, const Target& surfaces, const ViewUniforms& view,
                        const QRect& area, const Coverage& coverage);

private:
    struct Step {
        explicit Step(Gpu& gpu) : drawer(gpu) {}

        Target target;
        QRegion marked; ///< For a pass near the model, where its target may hold something other than zero.
        std::tuple<QSize, bool, bool> madeFor;
        ScreenPass drawer;
        Shader computeShader;
        Owned<QRhiComputePipeline> computePipeline;
    };

    void compute(QRhiCommandBuffer& commands, Step& step, const Shader& shader, BindingList bindings, QSize runs);

    Gpu& m_gpu;
    const SceneResources& m_scene;
    Owned<QRhiBuffer> m_view;
    Target m_elsewhere;
    std::map<QString, Step> m_steps;
};

} // namespace celsmith
