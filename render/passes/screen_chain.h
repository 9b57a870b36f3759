#pragma once

#include "render/passes/coverage.h"
#include "render/passes/screen_pass.h"
#include "render/shaders/baked_scene.h"
#include "render/shaders/uniforms.h"

namespace celsmith {

/// Runs the passes of a compiled scene's screen plan over the buffers that its surfaces wrote.
class ScreenChain {
public:
    explicit ScreenChain(Gpu& gpu);

    /// Gives the finished picture, which is valid only within `area`.
    QRhiTexture* record(QRhiCommandBuffer& commands, const BakedScene& baked, const Target& surfaces,
                        const ViewUniforms& view, const QRect& area, const Coverage& coverage);

private:
    struct Step {
        explicit Step(Gpu& gpu) : drawer(gpu) {}

        Target target;
        QRegion marked; ///< Where the target may hold something other than zero.
        std::tuple<QSize, bool, bool> madeFor;
        ScreenPass drawer;
        Shader computeShader;
        Owned<QRhiComputePipeline> computePipeline;
    };

    void compute(QRhiCommandBuffer& commands, Step& step, const Shader& shader, BindingList bindings, QSize runs);

    Gpu& m_gpu;
    Owned<QRhiBuffer> m_view;

    std::map<QString, Step> m_steps;
};

} // namespace celsmith
