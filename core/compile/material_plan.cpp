#include "core/compile/material_plan.h"

namespace celsmith {
namespace {

void addLight(ProgramBuilder& builder) {
    const auto models = builder.lightModels();
    if (models.size() > 1) {
        builder.binder().faults << QString("%1 and %2 both light the same material, which has room for one of them")
                                       .arg(models[0]->id, models[1]->id);
    }
    if (!models.empty()) {
        builder.setResult("light", builder.call(models.front(), models.front()->type->functions["light"]));
    }
}

/// What the buffers of the screen chain hold. A target leaves these unread if it has no such buffers.
void addBufferResults(ProgramBuilder& builder, const Term& color) {
    const auto& models = builder.lightModels();
    const Term base = models.empty() ? color : builder.input(*models.front(), "color");
    builder.setResult("base", base);
    builder.setResult("normal", builder.context("world_normal", "vec3"));
    builder.setResult("ambient", builder.call(nullptr, "occludedAmbient"));
}

void addAlpha(ProgramBuilder& builder, const Node& surface, AlphaMode mode) {
    if (mode != AlphaMode::Opaque) {
        builder.setResult("alpha",
                          builder.beforeLight(builder.call(&surface, "surfaceAlpha"), surface.id + ".opacity"));
    }
    if (mode == AlphaMode::Cutout) {
        builder.setResult("cutoff", builder.context("model_cutoff", "float"));
    }
}

AlphaMode alphaModeOf(const Node& surface, const ModelMaterial& model) {
    const auto& choice = surface.get<QString>("alpha_mode");
    return choice == "opaque"   ? AlphaMode::Opaque
           : choice == "cutout" ? AlphaMode::Cutout
           : choice == "blend"  ? AlphaMode::Blend
                                : model.alphaMode;
}

} // namespace

MaterialPlan planMaterial(const Look& look, const QString& material, const ModelMaterial& model,
                          const Surroundings& around, Binder& binder) {
    const Node& surface = *look.root(material);
    const auto derive = modelValues(model, &surface, around);
    MaterialPlan plan{.alphaMode = alphaModeOf(surface, model)};
    const auto& sides = surface.get<QString>("sides");
    plan.twoSided = sides == "model" ? model.twoSided : sides == "both";
    plan.writesDepth = plan.alphaMode != AlphaMode::Blend || surface.get<bool>("depth_write");
    plan.castsShadow = plan.alphaMode != AlphaMode::Blend && surface.get<bool>("casts_shadows");
    plan.takesShadows = surface.get<bool>("takes_shadows");
    plan.queueOffset = int(surface.number("queue_offset"));
    plan.throughOpacity = surface.get<bool>("show_through") ? surface.number("through_opacity") : 0;

    ProgramBuilder shading(look, binder, derive);
    if (const auto bent = shading.wired(surface, "bend")) {
        shading.bind("to_light", *bent);
    }
    const Term color = shading.input(surface, "color");
    shading.setResult("color", shading.call(&surface, "surfaceColor"));
    if (const auto highlight = shading.wired(surface, "highlight")) {
        shading.setResult("highlight", *highlight);
    }
    addLight(shading);
    addAlpha(shading, surface, plan.alphaMode);
    addBufferResults(shading, color);
    plan.surface = shading.program();

    if (plan.alphaMode == AlphaMode::Cutout) {
        ProgramBuilder cutout(look, binder, derive);
        addAlpha(cutout, surface, plan.alphaMode);
        plan.cutout = cutout.program();
    }

    // A hull behind a surface that writes no depth would show through it as a dark fill.
    const auto hulls = look.activeSources({surface.id, "hull"});
    if (!hulls.empty() && plan.writesDepth) {
        const Node& hull = *hulls.front();
        ProgramBuilder vertex(look, binder, derive, ProgramBuilder::Runs::PerVertex);
        vertex.setResult("position", vertex.beforeLight(vertex.call(&hull, hull.type->functions["position"]), hull.id));
        ProgramBuilder pixel(look, binder, derive);
        // A two-sided sheet hides its own hull.
        if (around.hasOpenSheets && !plan.twoSided) {
            vertex.setResult("overfill", vertex.call(&hull, hull.type->functions["overfill"]));
            pixel.setResult("overfill", {"v_overfill", "float"});
        }
        plan.hullVertex = vertex.program();
        pixel.setResult("color", pixel.beforeLight(pixel.call(&hull, hull.type->functions["color"]), hull.id));
        addAlpha(pixel, surface, plan.alphaMode);
        plan.hullPixel = pixel.program();
    }
    plan.bindings = binder.bindings;
    return plan;
}

MaterialPlan planGround(const Look& look, const Node& ground, Floor floor, const Surroundings& around, Binder& binder) {
    const ModelMaterial bare;
    ProgramBuilder builder(look, binder, modelValues(bare, nullptr, around));
    for (const char* role : {"alpha", "color", "light"}) {
        builder.setResult(role, builder.call(&ground, ground.type->functions[role]));
    }
    if (floor == Floor::ShadowOnly) {
        builder.setResult("only_shadow", builder.call(&ground, ground.type->functions["shadow"]));
    }
    addBufferResults(builder, builder.input(ground, "color"));
    return {.bindings = binder.bindings,
            .surface = builder.program(),
            .alphaMode = AlphaMode::Blend,
            .writesDepth = false,
            .castsShadow = false,
            .isBackdrop = true};
}

MaterialPlan planShell(Color color) {
    Binder binder(nullptr);
    const QString flat = binder.value("shell", {.id = "color", .type = PortType::Color}, color).text;
    return {
        .bindings = binder.bindings,
        .surface = {.results = {{"color", flat}, {"base", flat}, {"normal", "mesh_normal"}, {"ambient", "vec3(0.0)"}}},
        .castsShadow = false,
        .takesShadows = false,
        .isShell = true};
}

Result<> checkShading(const Look& look) {
    // With every map present, every input of the Surface node is in use.
    ModelMaterial model{.emission = glm::vec3(1), .alphaMode = AlphaMode::Cutout};
    model.normalMap.image = std::make_shared<const Image>();
    for (const Node& node : look.nodes) {
        if (node.is("material")) {
            Binder binder(nullptr);
            planMaterial(look, node.id, model, {}, binder);
            if (!binder.faults.isEmpty()) {
                return failure(binder.faults.first());
            }
        }
    }
    return {};
}

} // namespace celsmith
