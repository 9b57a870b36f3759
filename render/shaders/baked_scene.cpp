#include "render/shaders/baked_scene.h"

#include "core/base/text.h"
#include "render/shaders/shadow_layout.h"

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

/// The results that switch on those varyings of shaders/passes/varyings.glsl which `code` reads.
QMap<QString, QString> varyingsFor(const QString& code) {
    static const QMap<QString, QString> varyingOf{{"world_position", "position"},
                                                  {"to_eye", "position"},
                                                  {"mesh_normal", "normal"},
                                                  {"mesh_tangent", "tangents"},
                                                  {"mesh_bitangent", "tangents"},
                                                  {"first_uv", "uv"},
                                                  {"second_uv", "uv"},
                                                  {"painted_color", "color"},
                                                  {"v_curve", "curve"},
                                                  {"v_draw", "draw"},
                                                  {"v_overfill", "overfill"},
                                                  {"object_position", "object"},
                                                  {"object_normal", "object"}};
    QMap<QString, QString> results;
    for (const QString& word : identifiersIn(code)) {
        if (varyingOf.contains(word)) {
            results["varying_" + varyingOf[word]] = {};
        }
    }
    return results;
}

/// Moves what `code` reads to the front of `bindings`, and gives that part.
Bindings bringForward(Bindings& bindings, const QString& code) {
    const QSet<QString> words = identifiersIn(code);
    const auto isRead = [&](const auto& binding) { return words.contains(binding.name); };
    std::ranges::stable_partition(bindings.uniforms, isRead);
    std::ranges::stable_partition(bindings.samplers, isRead);
    return bindings.usedBy(words);
}

} // namespace

Result<std::shared_ptr<const BakedScene>> bakeLook(const Look& look, const std::shared_ptr<const Scene>& scene,
                                                   ImageCache& images, ShaderCache& shaders, const QString& view,
                                                   Floor floor) {
    auto planned = compileLook(look, scene, images, view, floor);
    if (!planned) {
        return failure(planned.error());
    }
    auto baked = std::make_shared<BakedScene>(std::move(*planned));
    const CompiledScene& compiled = baked->compiled;
    QString error;
    const auto bake = [&](const QString& file, const auto&... details) {
        const auto shader = shaders.get(file, details...);
        error = shader ? error : shader.error();
        return shader.value_or(nullptr);
    };

    const auto deformed = [&](Program program) {
        if (compiled.scene->deforms()) {
            program.results["deformation"] = "";
        }
        return program;
    };
    // Hair alone counts, since the opacity through it is a value, and values bake no shader.
    const bool tellsDrawsApart =
        compiled.screen.buffers.size() > 1 || std::ranges::any_of(compiled.materials, &CompiledMaterial::isHair);
    for (CompiledMaterial& material : baked->compiled.materials) {
        MaterialPlan& plan = material.plan;
        // All share one buffer. The hull and the shadow declare only its start, so rewiring the surface spares them.
        const Bindings ofHull =
            bringForward(plan.bindings, plan.cutout.text() + plan.hullVertex.text() + plan.hullPixel.text());
        BakedScene::Material& made = baked->materials.emplace_back();
        // Each pair of shaders passes on only what its fragment shader reads.
        const auto bakePair = [&](const Program& vertex, const QString& file, const Program& pixel,
                                  const Bindings& bindings, const QString& alsoRead) {
            const QMap<QString, QString> varyings = varyingsFor(pixel.text() + alsoRead);
            const auto passing = [&](Program program) {
                program.results.insert(varyings);
                return program;
            };
            const auto bindingsOf = [&](const Program& program) { return program.isEmpty() ? Bindings() : bindings; };
            return std::pair(bake("mesh.vert", deformed(passing(vertex)), bindingsOf(vertex)),
                             bake(file, passing(pixel), bindingsOf(pixel)));
        };
        std::tie(made.vertex, made.surface) =
            bakePair({}, "surface.frag",
                     underRig(intoBuffers(plan.surface, compiled.screen), compiled.lights({}), plan.takesShadows),
                     plan.bindings, QString("world_position mesh_normal v_curve") + (tellsDrawsApart ? " v_draw" : ""));
        std::tie(made.shadowVertex, made.shadow) = bakePair({}, "shadow.frag", plan.cutout, ofHull, {});
        if (!plan.hullVertex.isEmpty()) {
            Program pixel = intoBuffers(plan.hullPixel, compiled.screen);
            pixel.results.remove("buffer_normal");
            std::tie(made.hullVertex, made.hullPixel) =
                bakePair(plan.hullVertex, "hull.frag", pixel, ofHull,
                         compiled.screen.buffers.contains("geometry") ? "world_position mesh_normal v_draw" : "");
        }
    }
    for (const ScreenPassPlan& pass : compiled.screen.passes) {
        baked->chain.push_back({bake("chain.frag", pass.program, pass.bindings),
                                pass.isSum() ? bake("running_sum.comp", pass.program, pass.bindings) : nullptr});
    }
    baked->blendSorter = BlendSorter(compiled);
    baked->patches = Patches(compiled);
    baked->screenVertex = bake("screen.vert");
    baked->accumulate = bake("accumulate.frag");
    baked->difference = bake("difference.frag");
    baked->display = bake("display.frag", compiled.background, compiled.backgroundBindings, FirstTextureBinding + 1);
    if (!error.isEmpty()) {
        return failure(error);
    }
    return baked;
}

} // namespace celsmith
