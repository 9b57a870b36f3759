#pragma once

#include "core/shading/stage.h"
#include "render/shader_cache.h"

namespace celsmith {

/// A stage with every shader that drawing it needs. Making one is the slow step, and touches no device.
struct BakedStage {
    struct Material {
        Shader surface;
        Shader shadow;
        Shader hullVertex;
        Shader hullPixel;
    };

    Stage stage;
    std::vector<Material> materials;
    Shader meshVertex;
    Shader screenVertex;
    Shader accumulate;
    Shader display;
};

Result<std::shared_ptr<const BakedStage>> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene,
                                                   ImageCache& images, ShaderCache& shaders);

} // namespace celsmith
