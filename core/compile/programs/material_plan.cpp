#include "core/compile/programs/material_plan.h"

#include "core/compile/host/contract.h"

namespace celsmith {
namespace {

AlphaMode alphaModeOf(const Node& surface, const ModelMaterial& model) {
    const auto& choice = surface.get<QString>("alpha_mode");
    return choice == "opaque"   ? AlphaMode::Opaque
           : choice == "cutout" ? AlphaMode::Cutout
           : choice == "blend"  ? AlphaMode::Blend
                                : model.alphaMode;
}

/// Gives how much of the pixel is covered, where it is not cut.
Term addAlpha(ProgramBuilder& builder, const Node& surface, AlphaMode mode) {
    const Port through{.id = "opacity", .help = "How strongly it shows through hair."};
    const auto read = [](const Node& now) { return glm::vec4(now.number("through_opacity")); };
    builder.setResult("through_opacity",
                      builder.binder().uniform("fringe", through, builder.binder().sourceOf(surface, "through", read)));
    if (mode == AlphaMode::Opaque) {
        return builder.context("pass_opacity");
    }
    const Term alpha = builder.setResult(
        "alpha", builder.declare("surface_alpha",
                                 builder.beforeLight(builder.call(&surface, "surfaceAlpha"), surface, "opacity")));
    if (mode == AlphaMode::Blend) {
        return operate("*", {alpha, builder.context("pass_opacity")});
    }
    builder.setResult("is_cut", operate("<", {alpha, builder.setResult("cutoff", builder.context("model_cutoff"))}));
    return builder.context("pass_opacity");
}

/// Sets the results from which buffers are made, and each buffer's texel. `given` has the encoders' other arguments.
void addBuffers(ProgramBuilder& builder, QMap<QString, Term> given, const Term& shown, const Term& coverage) {
    given["shown_color"] = builder.setResult("shown", builder.declare("shown_color", shown));
    given["coverage"] = builder.setResult("coverage", builder.declare("coverage", coverage));
    builder.setResult("base", given["base_color"]);
    builder.setResult("id", given["draw_id"]);
    builder.setResult("buffer_normal", given["buffer_normal"]);
    for (const Contract::Buffer& buffer : contract().buffers) {
        builder.setResult(buffer.texel(), builder.call(nullptr, buffer.function, given));
    }
}

/// `base` is the colour before any light, where that differs.
void addUnlitResults(ProgramBuilder& builder, const Term& flat, const Term& coverage, const Term& id,
                     const Term& base = {}) {
    const Term color = builder.setResult("color", builder.declare("flat_color", flat));
    addBuffers(builder,
               {{"base_color", base ? base : color},
                {"buffer_normal", builder.setResult("normal", builder.context("mesh_normal"))},
                {"draw_id", id},
                {"illumination", builder.setResult("ambient", literal(0, vec3Type))},
                {"least_shadow", literal(1)}},
               color, coverage);
}

/// `base` is the colour before any light.
void addLitResults(ProgramBuilder& builder, const Term& base, const Term& shown, const Term& coverage, const Term& id,
                   const Surroundings& around) {
    const Term normal = builder.setResult("normal", builder.context("world_normal"));
    const Term ambient = builder.setResult("ambient", builder.call(nullptr, "occludedAmbient"));
    const Term illumination = builder.sum("illumination", ambient, [&](const Term& soFar) {
        const Term toLight = builder.context("to_light");
        const Term facing =
            around.hasTintLamps ? operate("?", {builder.context("only_tints"), normal, toLight}) : toLight;
        return operate("+", {soFar, builder.call(nullptr, "irradiance", {{"to_light", facing}})});
    });
    const Term leastShadow = builder.sum("least_shadow", literal(1), [&](const Term& soFar) {
        return builder.call(nullptr, "nextLeastShadow", {{"least_shadow", soFar}});
    });
    addBuffers(builder,
               {{"base_color", base},
                {"buffer_normal", around.buffersMappedNormals ? normal : builder.context("mesh_normal")},
                {"draw_id", id},
                {"illumination", illumination},
                {"least_shadow", leastShadow}},
               shown, coverage);
}

void addLightSum(ProgramBuilder& builder, const Node& model, const Surroundings& around) {
    if (around.hasTintLamps) {
        // Every side faces such a lamp in full.
        const auto unlessTinting = [&](const Term& usual, const Term& tinting) {
            return operate("?", {builder.context("only_tints"), tinting, usual});
        };
        if (model.type->input("push")) {
            builder.bind("push", unlessTinting(builder.input(model, "push"), literal(0)));
        }
        builder.bind("to_light", unlessTinting(builder.bound("to_light"), builder.context("world_normal")));
    }
    builder.sum("light_sum", literal(0, vec3Type),
                [&](const Term&) { return builder.setResult("light", builder.callRole(model, "light")); });
    builder.unbind("push");
}

/// What hosts read to choose the lights and the shadows that reach it.
void addLightingUniforms(Binder& binder, bool takesOwnShadow, const Surroundings& around) {
    binder.constant("light", {.id = "group"}, double(around.lightGroup));
    if (!takesOwnShadow) {
        headUniform(binder, around.model, "centre");
        const auto read = [model = around.model](const CompiledScene& now) {
            return glm::vec4(now.extentOf(model), 0);
        };
        binder.uniform("model",
                       {.id = "extent", .help = "From the head: round, up and down.", .type = PortType::Vector},
                       {.read = read, .key = "extent" + QString::number(around.model)});
    }
}

Term idWithPaint(ProgramBuilder& builder, const Node& surface, MaterialPlan& plan) {
    const auto styles = builder.look().activeSources({surface.id, "lines"});
    const Term width = styles.empty() ? nullptr : builder.wired(*styles.front(), "width_scale");
    plan.paintsLineWidth = bool(width);
    plan.paintsMedia = builder.wired(surface, "media") || surface.number("media") < 1;
    if (!plan.paintsLineWidth && !plan.paintsMedia) {
        return builder.context("draw_id");
    }
    return builder.declare(
        "painted_id",
        builder.call(nullptr, "paintedId",
                     {{"line_width", width ? builder.beforeLight(width, *styles.front(), "width_scale") : literal(1)},
                      {"media", builder.beforeLight(builder.input(surface, "media"), surface, "media")}}));
}

/// Where a vertex is drawn, in view space. Null if that is where the pose puts it.
Term movedVertex(ProgramBuilder& builder, const Node& surface, float flatPerspective) {
    Term placed;
    if (const Term sway = builder.wired(surface, "sway")) {
        builder.setResult("sway", builder.beforeLight(sway, surface, "sway"));
        placed = builder.call(nullptr, "swayedInView", {{"sway", sway}});
    }
    if (flatPerspective > 0) {
        const Term amount = builder.binder().constant("model", {.id = "flat_perspective"}, double(flatPerspective));
        placed = builder.call(nullptr, "flattenedInView",
                              {{"placed", placed ? placed : builder.context("view_position")}, {"amount", amount}});
    }
    return placed ? builder.declare("moved_position", placed) : nullptr;
}

Program planVertex(ProgramBuilder builder, const Node& surface, float flatPerspective) {
    if (const Term moved = movedVertex(builder, surface, flatPerspective)) {
        builder.setResult("position", moved);
    }
    return builder.program();
}

void planSurface(ProgramBuilder& builder, const Node& surface, const Surroundings& around, MaterialPlan& plan) {
    builder.bind("light_color",
                 builder.declare("tinting_light",
                                 builder.call(&surface, "tintingLight", {{"light", builder.context("light_color")}})));
    if (const Term bent = builder.wired(surface, "bend")) {
        builder.bind("to_light", bent);
    }
    const Term color = builder.oncePerPixel(builder.input(surface, "color"), surface, "color");
    // Read before the lighting nodes are counted, since it may be the only way to one.
    if (const Term emission = builder.wired(surface, "emission")) {
        builder.oncePerPixel(emission, surface, "emission");
    }
    const Term highlight = builder.wired(surface, "highlight");
    Term highlights;
    if (highlight) {
        if (highlight->phase == Phase::Resolve) {
            builder.binder().addFault(
                surface,
                surface.id + ".highlight is added light by light, so it cannot take a value that is already lit");
        }
        const Term each = builder.setResult(
            "highlight", around.hasTintLamps
                             ? operate("?", {builder.context("only_tints"), literal(0, vec3Type), highlight})
                             : highlight);
        highlights = builder.sum("highlights", literal(0, vec3Type),
                                 [&](const Term& soFar) { return operate("+", {soFar, each}); });
    }
    const auto models = builder.lightModels();
    if (models.size() > 1) {
        builder.binder().addFault(*models[0],
                                  QString("%1 and %2 both light the same material, which has room for one of them")
                                      .arg(models[0]->id, models[1]->id));
    }
    Term lit = color;
    Term base = color;
    if (!models.empty()) {
        const Node& model = *models.front();
        base = builder.input(model, "color");
        lit = builder.call(&surface, "atLeastBrightness", {{"lit", color}, {"unlit", base}});
        addLightSum(builder, model, around);
        plan.isPhysical = model.has(Trait::Physical) && color == builder.output(model, model.type->outputs.front()) &&
                          (!highlight || highlight == builder.output(model, *model.type->output("highlight")));
    }
    const Term finished = builder.setResult("color", builder.call(&surface, "surfaceColor", {{"color", lit}}));
    const Term shown = highlights ? operate("+", {finished, highlights}) : finished;
    // The buffers hold the light as it really falls.
    builder.unbind("to_light");
    builder.unbind("light_color");
    addLitResults(builder, base, shown, addAlpha(builder, surface, plan.alphaMode), idWithPaint(builder, surface, plan),
                  around);
    plan.surface = builder.program();
}

void planHull(ProgramBuilder vertex, ProgramBuilder pixel, const Node& hull, const Node& surface,
              const Surroundings& around, MaterialPlan& plan) {
    if (const Term moved = movedVertex(vertex, surface, around.flatPerspective)) {
        vertex.bind("view_position", vertex.setResult("moved", moved));
    }
    vertex.setResult("position", vertex.beforeLight(vertex.callRole(hull, "position"), hull));
    const Term unlit = pixel.declare("line_color", pixel.beforeLight(pixel.callRole(hull, "color"), hull));
    Term color = unlit;
    if (hull.get<bool>("follows_light")) {
        pixel.sum("light_sum", literal(0, vec3Type), [&](const Term& soFar) {
            const Term light = pixel.call(&surface, "tintingLight", {{"light", pixel.context("light_color")}});
            return pixel.setResult("light", operate("+", {soFar, light}));
        });
        color = pixel.call(nullptr, "litLine", {{"color", unlit}});
    }
    addUnlitResults(pixel, color, addAlpha(pixel, surface, plan.alphaMode), operate("-", {pixel.context("draw_id")}),
                    unlit);
    // A two-sided sheet hides its own hull.
    if (around.hasOpenSheets && !plan.twoSided) {
        vertex.setResult("overfill", vertex.callRole(hull, "overfill"));
        const Term overfills = operate(">", {pixel.context("hull_overfill"), literal(0)});
        const Term isCut = pixel.program().results.value("is_cut");
        pixel.setResult("is_cut", isCut ? operate("||", {overfills, isCut}) : overfills);
    }
    plan.hullVertex = vertex.program();
    plan.hullPixel = pixel.program();
}

} // namespace

MaterialPlan planMaterial(const LookIndex& look, const QString& material, const ModelMaterial& model,
                          const Surroundings& around, Binder& binder) {
    const Node& surface = *look.look().root(material);
    MaterialPlan plan{.alphaMode = alphaModeOf(surface, model)};
    const auto& sides = surface.get<QString>("sides");
    plan.twoSided = sides == "model" ? model.twoSided : sides == "both";
    plan.writesDepth = plan.alphaMode != AlphaMode::Blend || surface.get<bool>("depth_write");
    plan.castsShadow = plan.alphaMode != AlphaMode::Blend && surface.get<bool>("casts_shadows");
    plan.takesShadows = surface.get<bool>("takes_shadows");
    plan.takesOwnShadow = !plan.takesShadows || surface.get<bool>("self_shadows");
    plan.lightGroup = around.lightGroup;
    plan.queueOffset = int(surface.number("queue_offset"));
    plan.showsThrough = surface.get<bool>("show_through");

    const auto builder = [&](ProgramBuilder::Runs runs = ProgramBuilder::Runs::PerPixel) {
        return builderOn(model, &surface, around, look, binder, runs);
    };
    ProgramBuilder shading = builder();
    if (plan.alphaMode == AlphaMode::Blend) {
        shading.unbind("depth_behind");
    }
    planSurface(shading, surface, around, plan);
    plan.isFlattened = around.flatPerspective > 0;
    plan.surfaceVertex = planVertex(builder(ProgramBuilder::Runs::PerVertex), surface, around.flatPerspective);
    plan.casterVertex = planVertex(builder(ProgramBuilder::Runs::PerVertex), surface, 0);
    if (plan.alphaMode == AlphaMode::Cutout) {
        ProgramBuilder cutout = builder();
        addAlpha(cutout, surface, plan.alphaMode);
        plan.cutout = cutout.program();
    }
    // A hull behind a surface that writes no depth would show through it as a dark fill.
    const auto hulls = look.look().activeSources({surface.id, "hull"});
    if (!hulls.empty() && plan.writesDepth) {
        planHull(builder(ProgramBuilder::Runs::PerVertex), builder(), *hulls.front(), surface, around, plan);
    }
    addLightingUniforms(binder, plan.takesOwnShadow, around);
    plan.bindings = binder.bindings;
    return plan;
}

MaterialPlan planGround(const LookIndex& look, const Node& ground, Floor floor, const Surroundings& around,
                        Binder& binder) {
    const ModelMaterial bare;
    ProgramBuilder builder = builderOn(bare, nullptr, around, look, binder);
    Term coverage = builder.setResult("alpha", builder.callRole(ground, "alpha"));
    Term shown = builder.setResult("color", builder.callRole(ground, "color"));
    addLightSum(builder, ground, around);
    builder.unbind("to_light");
    addLightingUniforms(binder, true, around);
    if (floor == Floor::ShadowOnly) {
        const Term shadow = builder.declare("only_shadow", builder.callRole(ground, "shadow"));
        const Term lit = builder.sum("least_cast_shadow", literal(1), [&](const Term& soFar) {
            return builder.call(nullptr, "nextLeastCastShadow", {{"least_cast_shadow", soFar}});
        });
        shown = swizzle(shadow, "rgb");
        coverage = operate("*", {coverage, operate("*", {swizzle(shadow, "a"), operate("-", {literal(1), lit})})});
    }
    addLitResults(builder, builder.input(ground, "color"), shown, coverage, builder.context("draw_id"), around);
    return {.bindings = binder.bindings,
            .surface = builder.program(),
            .alphaMode = AlphaMode::Blend,
            .writesDepth = false,
            .castsShadow = false,
            .isBackdrop = true};
}

MaterialPlan planShell(const LookIndex& look, Color color, const Surroundings& around) {
    static const Node still = Node::make({}, "surface");
    const ModelMaterial bare;
    Binder binder(look.look(), nullptr);
    const Program vertex = planVertex(builderOn(bare, nullptr, around, look, binder, ProgramBuilder::Runs::PerVertex),
                                      still, around.flatPerspective);
    ProgramBuilder builder(look, binder);
    addUnlitResults(builder, binder.constant("shell", {.id = "color", .type = PortType::Color}, color), literal(1),
                    builder.context("draw_id"));
    return {.bindings = binder.bindings,
            .surface = builder.program(),
            .surfaceVertex = vertex,
            .castsShadow = false,
            .takesShadows = false,
            .isFlattened = around.flatPerspective > 0,
            .isShell = true};
}

Result<> checkShading(const Look& look) {
    // With every map present, every input of the Surface node is in use.
    ModelMaterial model{.emission = glm::vec3(1), .alphaMode = AlphaMode::Cutout};
    model.normalMap.image = std::make_shared<const Image>();
    const LookIndex index(look);
    for (const Node& node : look.nodes) {
        if (node.isMaterial()) {
            Binder binder(look, nullptr);
            planMaterial(index, node.id, model, {}, binder);
            if (!binder.faults.isEmpty()) {
                return failure(binder.faults.first());
            }
        }
    }
    return {};
}

} // namespace celsmith
