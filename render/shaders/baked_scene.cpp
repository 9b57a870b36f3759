#include "render/shaders/baked_scene.h"

#include "core/look/views.h"

namespace celsmith {
namespace {

std::uint64_t newSurfacesVersion() {
    static std::atomic_uint64_t count;
    return ++count;
}

size_t hashOfPose(const Pose& pose, const Scene& own, const ModelOffsets& first) {
    const auto shapes = std::span(pose.shapes).subspan(first.shape, own.blendShapes.size());
    const auto joints = std::span(pose.joints).subspan(first.joint, own.joints.size());
    return qHashBits(joints.data(), joints.size_bytes(), qHashRange(shapes.begin(), shapes.end()));
}

std::vector<size_t> hashEachCaster(const BakedScene& baked) {
    const CompiledScene& compiled = baked.compiled;
    std::vector<std::optional<size_t>> poses(modelCount(*compiled.scene));
    std::vector<size_t> hashes;
    for (const auto& [instance, material, cut] : compiled.draws()) {
        size_t& hash = hashes.emplace_back();
        if (!compiled.materials()[material].plan.castsShadow) {
            continue;
        }
        const size_t model = compiled.materials()[material].model;
        if (const Scene& own = ownScene(*compiled.scene, model); instance.mesh->isSkinned || !own.blendShapes.empty()) {
            poses[model] = poses[model] ? poses[model] : hashOfPose(compiled.pose(), own, instance.first);
            hash = *poses[model];
        }
        const BakedProgram& depth = baked.plan->materials[material].caster;
        hash = qHashBits(&instance.transform, sizeof(glm::mat4),
                         qHashMulti(hash, instance.mesh.get(), depth.vertex.get(), depth.fragment.get()));
        hash = qHashBits(depth.constants.data(), depth.constants.size() * sizeof(glm::vec4), hash);
        for (const Sampler& sampler : depth.samplers) {
            hash = qHashMulti(hash, sampler.image.get(), sampler.repeats, sampler.isColor);
        }
    }
    return hashes;
}

void followPose(BakedScene& baked) {
    baked.blendSorter = std::make_shared<const BlendSorter>(baked.compiled);
    baked.casterHashes = std::make_shared<const std::vector<size_t>>(hashEachCaster(baked));
}

void makeTables(BakedScene& baked) {
    baked.tables.clear();
    for (const BakedProgram& program : baked.plan->chain) {
        for (const Sampler& sampler : program.samplers) {
            if (sampler.table && !baked.tables.contains(sampler.name)) {
                baked.tables[sampler.name] = sampler.table(baked.compiled);
            }
        }
    }
}

/// Keeps each block in which nothing differs.
void followValues(BakedScene& baked, const std::vector<size_t>& changedNodes) {
    baked.liveBlocks.resize(baked.plan->liveBlocks.size());
    for (const auto& [sources, block] : std::views::zip(baked.plan->liveBlocks, baked.liveBlocks)) {
        std::vector<glm::vec4> values = block ? *block : std::vector<glm::vec4>(sources.size());
        for (const auto& [source, value] : std::views::zip(sources, values)) {
            if (!block || !source.node || std::ranges::binary_search(changedNodes, *source.node)) {
                value = source.in(baked.compiled);
            }
        }
        if (!block || *block != values) {
            block = std::make_shared<const std::vector<glm::vec4>>(std::move(values));
        }
    }
    baked.reach = baked.compiled.reach();
    baked.plainBackground = baked.compiled.plainBackground();
}

} // namespace

Result<SharedBake> bakeScene(const CompiledScene& compiled, ShaderCache& shaders) {
    return bakePlan(compiled, shaders).transform([&](BakedPlan plan) -> SharedBake {
        const auto baked = std::make_shared<BakedScene>(compiled, std::make_shared<const BakedPlan>(std::move(plan)));
        followPose(*baked);
        followValues(*baked, {});
        makeTables(*baked);
        baked->surfacesVersion = newSurfacesVersion();
        return baked;
    });
}

Result<SharedBake> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene, ImageCache& images,
                            ShaderCache& shaders, const QString& view, Floor floor) {
    return compileLook(look, scene, images, view, floor).and_then([&](const CompiledScene& compiled) {
        return bakeScene(compiled, shaders);
    });
}

Result<SharedBake> rebakeLook(const SharedBake& last, const Look& look, ImageCache& images, ShaderCache& shaders) {
    const CompiledScene& before = last->compiled;
    auto viewed = lookForView(look, before.view);
    const Changes changes = viewed ? changesBetween(before.look, *viewed) : Changes{ChangeKind::Plan};
    if (changes.kind == ChangeKind::None) {
        return last;
    }
    if (changes.kind == ChangeKind::Plan) {
        return bakeLook(look, before.scene, images, shaders, before.view, before.floor);
    }
    auto baked = std::make_shared<BakedScene>(before.following(std::move(*viewed), changes.kind), last->plan,
                                              last->blendSorter, last->casterHashes, last->liveBlocks, last->tables);
    const auto gives = [&](PortType type) {
        return [&, type](size_t node) { return baked->compiled.look.nodes[node].gives(type); };
    };
    if (changes.kind == ChangeKind::Pose) {
        followPose(*baked);
    }
    followValues(*baked, changes.nodes);
    if (std::ranges::any_of(changes.nodes, gives(PortType::Lines))) {
        makeTables(*baked);
    }
    const bool isScreenOnly =
        changes.kind == ChangeKind::Value && std::ranges::all_of(changes.nodes, gives(PortType::Image));
    baked->surfacesVersion = isScreenOnly ? last->surfacesVersion : newSurfacesVersion();
    return baked;
}

} // namespace celsmith
