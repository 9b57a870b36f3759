#pragma once

#include "core/compile/blend_order.h"
#include "core/compile/compiled_scene.h"
#include "render/shaders/patches.h"
#include "render/shaders/shader_cache.h"

namespace celsmith {

/// A compiled scene with every shader that drawing it needs. Making one is the slow step, and touches no device.
struct BakedScene {
    struct Material {
        Shader vertex;
        Shader surface;
        Shader shadowVertex;
        Shader shadow;
        Shader hullVertex;
        Shader hullPixel;
    };

    struct ChainPass {
        Shader fragment;
        Shader compute; ///< A faster way to the same result, for a device that can run it; or null.
    };

    CompiledScene compiled;
    std::vector<Material> materials;
    std::vector<ChainPass> chain;
    BlendSorter blendSorter;
    Patches patches;
    Shader screenVertex;
    Shader accumulate;
    Shader display;
    Shader difference;
};

Result<std::shared_ptr<const BakedScene>> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene,
                                                   ImageCache& images, ShaderCache& shaders,
                                                   const QString& view = "final", Floor floor = Floor::Whole);

} // namespace celsmith
