#include "render/shaders/warm_up.h"

#include "core/scene/shapes.h"

#include <set>

namespace celsmith {

std::shared_ptr<const BakedScene> warmUpSceneOf(const BakedScene& baked) {
    static const auto ball = std::make_shared<const Mesh>(sphereMesh(4));
    static const std::array<uchar, 4> clear{};
    static const auto pixel =
        std::make_shared<const Image>(QString(), QImage(clear.data(), 1, 1, QImage::Format_RGBA8888));
    auto warmUp = std::make_shared<BakedScene>(baked);
    CompiledScene& compiled = warmUp->compiled;

    // It must not keep a closed model in memory.
    auto scene = std::make_shared<Scene>(*compiled.scene);
    scene->instances.clear();
    scene->materials.clear();
    scene->memory = nullptr;
    compiled.scene = scene;

    std::set<size_t> materials;
    compiled.draws.clear();
    for (Draw draw : baked.compiled.draws) {
        if (!draw.instance.bounds.isEmpty() && materials.insert(draw.material).second) {
            draw.instance.mesh = ball;
            draw.instance.bounds = compiled.bounds;
            compiled.draws.push_back(draw);
        }
    }
    for (CompiledMaterial& material : compiled.materials) {
        for (Sampler& sampler : material.plan.bindings.samplers) {
            sampler.image = pixel;
        }
    }
    warmUp->blendSorter = BlendSorter(compiled);
    warmUp->patches.model = {compiled.bounds};
    return warmUp;
}

} // namespace celsmith
