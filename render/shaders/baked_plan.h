#pragma once

#include "core/compile/mesh_passes.h"
#include "render/shaders/shader_cache.h"

namespace celsmith {

/// Shaders with all that they bind.
struct BakedProgram {
    Shader vertex;
    Shader fragment;
    Shader compute;
    /// Among the plan's. Programs that read the same values of the look share one, so that a slider writes to a few
    /// buffers however many materials the model has.
    std::optional<size_t> liveBlock;
    std::vector<glm::vec4> constants;
    std::vector<Sampler> samplers;
};

/// Every shader that drawing a `ScenePlan` needs. Making one is the slow step, and touches no device.
struct BakedPlan {
    struct Material {
        BakedProgram surface;
        BakedProgram depth;
        BakedProgram caster;
        BakedProgram geometry; ///< For what a blended surface sees behind it, if any looks.
        BakedProgram hull;     ///< With no shaders if there is none.
        std::vector<MeshPass> passes;

        auto programs(this auto& self) {
            return std::array{&self.surface, &self.depth, &self.caster, &self.geometry, &self.hull};
        }
        const BakedProgram& programOf(const MeshPass& pass) const {
            return pass.kind == MeshPass::Kind::Hull          ? hull
                   : pass.kind == MeshPass::Kind::FringeDepth ? depth
                                                              : surface;
        }
    };

    std::vector<Material> materials;
    std::vector<BakedProgram> chain;
    BakedProgram display;
    BakedProgram accumulate;
    BakedProgram difference;
    BakedProgram copyDepth;
    std::vector<std::vector<ValueSource>> liveBlocks;
    std::set<size_t> blocksOfCasters; ///< Those that shadows depend on.
    bool readsDepthBehind = false;
};

Result<BakedPlan> bakePlan(const CompiledScene& compiled, ShaderCache& shaders);

} // namespace celsmith
