#include "render/baked_stage.h"

#include "render/shadow_layout.h"

namespace celsmith {
namespace {

/// `program` with the results that shaders/passes/lights.glsl is filled in from.
Program underRig(Program program, const std::vector<Light>& lights, bool takesShadows) {
    const std::vector<int> views = numberShadowViews(lights);
    QStringList kinds;
    QStringList firstViews;
    for (size_t i = 0; i < std::max<size_t>(lights.size(), 2); ++i) {
        kinds << QString::number(i < lights.size() ? int(lights[i].kind) : 0);
        firstViews << QString::number(i < lights.size() && takesShadows ? views[i] : -1);
    }
    program.results.insert({{"light_count", QString::number(lights.size())},
                            {"light_kinds", kinds.join(", ")},
                            {"first_shadow_views", firstViews.join(", ")},
                            {"shadow_view_count", QString::number(views.back())}});
    return program;
}

/// `program` with the results that shaders/passes/buffers.glsl is filled in from.
Program intoBuffers(Program program, const ScreenPlan& screen) {
    for (qsizetype slot = 1; slot < screen.buffers.size(); ++slot) {
        program.results[screen.buffers[slot] + "_slot"] = QString::number(slot);
    }
    program.results["buffer_normal"] = screen.bufferNormal(program);
    return program;
}

} // namespace

Result<std::shared_ptr<const BakedStage>> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene,
                                                   ImageCache& images, ShaderCache& shaders, const QString& view) {
    auto staged = stageLook(look, scene, images, view);
    if (!staged) {
        return failure(staged.error());
    }
    auto baked = std::make_shared<BakedStage>(std::move(*staged));
    const Stage& stage = baked->stage;
    QString error;
    const auto bake = [&](const QString& file, const auto&... details) {
        const auto shader = shaders.get(file, details...);
        error = shader ? error : shader.error();
        return shader.value_or(nullptr);
    };

    const auto deformed = [&](Program program) {
        if (stage.scene->deforms()) {
            program.results["deformation"] = "";
        }
        return program;
    };
    for (const StagedMaterial& material : stage.materials) {
        const MaterialPlan& plan = material.plan;
        BakedStage::Material& made = baked->materials.emplace_back();
        made.surface =
            bake("surface.frag", underRig(intoBuffers(plan.surface, stage.screen), stage.lights({}), plan.takesShadows),
                 plan.bindings);
        made.shadow = plan.cutout.isEmpty() ? bake("shadow.frag") : bake("shadow.frag", plan.cutout, plan.bindings);
        if (!plan.hullVertex.isEmpty()) {
            made.hullVertex = bake("mesh.vert", deformed(plan.hullVertex), plan.bindings);
            made.hullPixel = bake("hull.frag", intoBuffers(plan.hullPixel, stage.screen), plan.bindings);
        }
    }
    for (const ScreenPassPlan& pass : stage.screen.passes) {
        baked->chain.push_back({bake("chain.frag", pass.program, pass.bindings),
                                pass.isSum() ? bake("running_sum.comp", pass.program, pass.bindings) : nullptr});
    }
    baked->meshVertex = bake("mesh.vert", deformed({}));
    baked->screenVertex = bake("screen.vert");
    baked->accumulate = bake("accumulate.frag");
    baked->difference = bake("difference.frag");
    baked->display = bake("display.frag", stage.background, stage.backgroundBindings, FirstTextureBinding + 1);
    if (!error.isEmpty()) {
        return failure(error);
    }
    return baked;
}

} // namespace celsmith
