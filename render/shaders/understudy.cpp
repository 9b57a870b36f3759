#include "render/shaders/understudy.h"

#include "core/scene/shapes.h"

#include <set>

namespace celsmith {

std::shared_ptr<const BakedStage> understudyOf(const BakedStage& baked) {
    static const auto ball = std::make_shared<const Mesh>(sphereMesh(4));
    static const std::array<uchar, 4> clear{};
    static const auto pixel =
        std::make_shared<const Image>(QString(), QImage(clear.data(), 1, 1, QImage::Format_RGBA8888));
    auto understudy = std::make_shared<BakedStage>(baked);
    Stage& stage = understudy->stage;

    // It must not keep a closed model in memory.
    auto scene = std::make_shared<Scene>(*stage.scene);
    scene->instances.clear();
    scene->materials.clear();
    scene->memory = nullptr;
    stage.scene = scene;

    std::set<size_t> materials;
    stage.draws.clear();
    for (Draw draw : baked.stage.draws) {
        if (!draw.instance.bounds.isEmpty() && materials.insert(draw.material).second) {
            draw.instance.mesh = ball;
            draw.instance.bounds = stage.bounds;
            stage.draws.push_back(draw);
        }
    }
    for (StagedMaterial& material : stage.materials) {
        for (Sampler& sampler : material.plan.bindings.samplers) {
            sampler.image = pixel;
        }
    }
    understudy->blendSorter = BlendSorter(stage);
    understudy->patches.model = {stage.bounds};
    return understudy;
}

} // namespace celsmith
