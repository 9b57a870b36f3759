#pragma once

#include "core/compile/blend_order.h"
#include "render/shaders/baked_plan.h"

namespace celsmith {

/// A compiled scene, ready for any device. What an edit leaves alone is shared with the one before it, so the renderer
/// tells by addresses what it must send again.
struct BakedScene {
    using Block = std::shared_ptr<const std::vector<glm::vec4>>;

    CompiledScene compiled;
    std::shared_ptr<const BakedPlan> plan;

    // These two follow the pose.
    std::shared_ptr<const BlendSorter> blendSorter;
    /// For each draw, of its mesh, place, pose and program; 0 if it casts no shadow.
    std::shared_ptr<const std::vector<size_t>> casterHashes;

    // These follow the values.
    std::vector<Block> liveBlocks;
    QMap<QString, std::shared_ptr<const Image>> tables; ///< By the name of their sampler.
    Reach reach;
    std::optional<Color> plainBackground;
    /// The same for as long as only the screen chain's values change.
    std::uint64_t surfacesVersion = 0;
};

using SharedBake = std::shared_ptr<const BakedScene>;

Result<SharedBake> bakeScene(const CompiledScene& compiled, ShaderCache& shaders);
Result<SharedBake> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene, ImageCache& images,
                            ShaderCache& shaders, const QString& view = "final", Floor floor = Floor::Whole);

/// For a look on the same model, in the same view, and with the same image files: does only what `changesBetween` the
/// two asks for. If that is nothing, it gives `last` itself.
Result<SharedBake> rebakeLook(const SharedBake& last, const Look& look, ImageCache& images, ShaderCache& shaders);

} // namespace celsmith
