#include "core/compile/mesh_passes.h"

namespace celsmith {

std::vector<MeshPass> passesOf(const CompiledMaterial& material, const ScenePlan& scene) {
    using enum MeshPass::Stencil;
    using Kind = MeshPass::Kind;
    using Cull = MeshPass::Cull;
    constexpr int groundOrder = -100;
    constexpr int depthWritersLead = 20;
    constexpr int behindHairOrder = 100;

    const MaterialPlan& plan = material.plan;
    const bool blends = plan.alphaMode == AlphaMode::Blend;
    const MeshPass surface{.order = plan.isBackdrop ? groundOrder
                                    : blends        ? plan.queueOffset - (plan.writesDepth ? depthWritersLead : 0)
                                                    : 0,
                           .cull = plan.twoSided ? Cull::None : Cull::Back,
                           .blends = blends,
                           .writesDepth = plan.writesDepth,
                           .stencil = scene.seenThroughHair.empty() ? Ignore
                                      : material.isHair             ? Mark
                                      : plan.writesDepth            ? Clear
                                                                    : Ignore};
    const bool isSeenThroughHair = scene.seenThroughHair.contains(material.model);
    std::vector passes{surface};
    if (!plan.hullVertex.isEmpty()) {
        passes.push_back({Kind::Hull, surface.order, Cull::Front, blends, true, true, surface.stencil});
    }
    if (isSeenThroughHair && !material.isHair && !blends) {
        passes.push_back({.kind = Kind::FringeDepth,
                          .order = behindHairOrder,
                          .cull = surface.cull,
                          .writesColor = false,
                          .stencil = WhereMarked});
    }
    if (isSeenThroughHair && plan.showsThrough) {
        passes.push_back({.kind = Kind::ThroughHair,
                          .order = behindHairOrder + 1,
                          .blends = true,
                          .writesDepth = false,
                          .stencil = WhereMarked});
    }
    return passes;
}

} // namespace celsmith
