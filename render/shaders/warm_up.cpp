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

    // It must not keep a closed model in memory.
    const auto scene = std::make_shared<Scene>(*baked.compiled.scene);
    scene->instances.clear();
    scene->materials.clear();
    scene->models.clear();
    scene->memory = nullptr;
    warmUp->compiled.scene = scene;

    const auto plan = std::make_shared<ScenePlan>(*baked.compiled.plan);
    plan->drawsAtRest.clear();
    std::ranges::for_each(plan->materials, [](CompiledMaterial& material) { material.plan.bindings = {}; });
    warmUp->compiled.plan = plan;

    const auto programs = std::make_shared<BakedPlan>(*baked.plan);
    for (BakedPlan::Material& material : programs->materials) {
        for (BakedProgram* program : material.programs()) {
            std::ranges::for_each(program->samplers, [](Sampler& sampler) { sampler.image = pixel; });
        }
    }
    warmUp->plan = programs;

    const auto posed = std::make_shared<PosedScene>(*baked.compiled.posed);
    posed->draws.clear();
    std::set<size_t> materials;
    for (const auto& [instance, material, cut] : baked.compiled.draws()) {
        if (!instance.bounds.isEmpty() && materials.insert(material).second) {
            posed->draws.push_back({{ball, instance.transform, instance.object, posed->bounds}, material});
        }
    }
    warmUp->compiled.posed = posed;
    warmUp->blendSorter = std::make_shared<const BlendSorter>(warmUp->compiled);
    warmUp->casterHashes = std::make_shared<const std::vector<size_t>>(posed->draws.size(), baked.surfacesVersion);
    warmUp->surfacesVersion = 0;
    return warmUp;
}

} // namespace celsmith
