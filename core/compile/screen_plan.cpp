#include "core/compile/screen_plan.h"

#include "core/compile/draw_tables.h"
#include "core/compile/functions.h"
#include "core/compile/program_builder.h"
#include "core/look/views.h"

namespace celsmith {
namespace {

Term texelOf(const QString& buffer) {
    return {QString("texelFetch(%1, pixel, 0)").arg(buffer), "vec4"};
}

float reachOf(const Node& node) {
    float reach = 0;
    for (const auto& [input, factor] : node.type->reach.asKeyValueRange()) {
        reach += node.number(input) * factor;
    }
    return reach;
}

class ScreenPlanner {
public:
    explicit ScreenPlanner(const CompiledScene& compiled) : m_compiled(compiled) {}

    /// Replaces the picture so far with what a function makes of it.
    void apply(const QString& function) {
        m_steps.emplace_back(
            [function](ProgramBuilder& builder) { builder.bind("image", builder.call(nullptr, function)); });
    }

    void showMaskOf(const Node& node) {
        m_steps.emplace_back([this, &node](ProgramBuilder& builder) {
            bindBuffersOf(node, builder);
            builder.bind("image", builder.call(&node, "viewMask"));
        });
    }

    void add(const Node& node, bool shrinks = true) {
        const QString prefix = m_binder.prefix(node);
        for (const NodePass& pass : node.type->passes) {
            if (identifiersIn(shadingFunction(pass.function).source).contains("inputBuffer")) {
                keepPicture(prefix + "_input");
            }
            if (shrinks || pass.shrink == 1) {
                addPass(node, pass);
            } else if (!pass.atMost.isEmpty()) {
                addPass(node, {pass.id, pass.atMost});
            }
        }
        m_plan.reachInPixels += reachOf(node);
        m_plan.readsRadii += node.type->readsRadii.isEmpty() ? 0 : node.number(node.type->readsRadii);
        m_steps.emplace_back([this, &node, prefix](ProgramBuilder& builder) {
            bindBuffersOf(node, builder);
            builder.bind("image",
                         builder.declare(prefix + "_out", builder.call(&node, node.type->outputs.front().function)));
            if (node.type->functions.contains("depth")) {
                builder.bind("pixel_depth", builder.declare(prefix + "_pixel_depth",
                                                            builder.call(&node, node.type->functions["depth"])));
            }
        });
    }

    ScreenPlan finish() {
        if (!m_steps.empty()) {
            keepPicture("picture");
        }
        for (const QString& buffer : surfaceBuffers().mid(1)) {
            if (m_read.contains(buffer + "_buffer")) {
                m_plan.buffers << buffer;
            }
        }
        return m_plan;
    }

private:
    ProgramBuilder makeBuilder() {
        ProgramBuilder builder(m_compiled.look, m_binder);
        for (const QString& buffer : surfaceBuffers()) {
            builder.bind(buffer + "_buffer", sampled(buffer + "_buffer"));
            builder.bind(buffer + "_texel", {buffer + "_texel", "vec4"});
            builder.declare(buffer + "_texel", texelOf(buffer + "_buffer"));
        }
        builder.bind("image", {"scene_texel", "vec4"});
        builder.bind("pixel_depth", {"geometry_texel.x", "float"});
        return builder;
    }

    Term sampled(const QString& name) { return {m_binder.sampler({.name = name}), "sampler2D"}; }

    Term table(const QString& name, const std::function<std::shared_ptr<const Image>()>& make) {
        const bool isKnown = std::ranges::contains(m_binder.bindings.samplers, name, &Sampler::name);
        return {isKnown ? name : m_binder.sampler({name, {}, make(), false, false, true}), "sampler2D"};
    }

    void bindBuffersOf(const Node& node, ProgramBuilder& builder) {
        const QString prefix = m_binder.prefix(node);
        for (const NodePass& pass : node.type->passes) {
            builder.bind(pass.id, sampled(prefix + '_' + pass.id));
        }
        builder.bind("input_buffer", sampled(prefix + "_input"));
        if (node.values.contains("objects")) {
            builder.bind("objects_table",
                         table(prefix + "_objects", [&] { return maskTable(m_compiled, node.get<Parts>("objects")); }));
        }
        if (node.is("ink")) {
            builder.bind("style_table", table("line_styles", [&] { return lineStyleTable(m_compiled); }));
            builder.bind("widest_style",
                         m_binder.value("lines", {.id = "widest_style"}, double(widestLineStyle(m_compiled))));
        }
    }

    void addPass(const Node& node, const NodePass& pass) {
        ProgramBuilder builder = makeBuilder();
        bindBuffersOf(node, builder);
        builder.setResult("color", builder.call(&node, pass.function));
        if (!pass.sumOf.isEmpty()) {
            builder.setResult("term", builder.call(&node, pass.sumOf));
            builder.setResult("reach", builder.call(&node, pass.sumReach));
            builder.setResult("axis", {pass.sumsRows ? "ivec2(1, 0)" : "ivec2(0, 1)", "ivec2"});
        }
        keep({m_binder.prefix(node) + '_' + pass.id, pass.shrink, pass.isExact, pass.sumsRows, reachOf(node),
              pass.isNearModel},
             builder);
    }

    /// Draws the picture so far into a buffer, from which the chain goes on.
    void keepPicture(const QString& target) {
        ProgramBuilder builder = makeBuilder();
        for (const auto& step : m_steps) {
            step(builder);
        }
        builder.setResult("color", builder.call(nullptr, "keepPicture"));
        keep({target}, builder);
        m_steps.emplace_back(
            [this, target](ProgramBuilder& next) { next.bind("image", texelOf(sampled(target).text)); });
    }

    void keep(ScreenPassPlan pass, const ProgramBuilder& builder) {
        pass.program = builder.program().trimmed(builder.program().results.keys());
        const QSet<QString> words = identifiersIn(pass.program.text());
        pass.bindings = m_binder.bindings.usedBy(words);
        m_read += words;
        m_plan.passes.push_back(std::move(pass));
    }

    const CompiledScene& m_compiled;
    Binder m_binder{nullptr};
    std::vector<std::function<void(ProgramBuilder&)>> m_steps;
    QSet<QString> m_read;
    ScreenPlan m_plan;
};

} // namespace

const QStringList& surfaceBuffers() {
    static const QStringList names{"scene", "base", "light", "geometry"};
    return names;
}

ScreenPlan planScreen(const CompiledScene& compiled, const QString& view) {
    std::vector<const Node*> chain = compiled.look.screenChain();
    std::erase_if(chain, [](const Node* node) { return node->bypassed; });
    const bool readsMapped =
        !chain.empty() && chain.front()->is("scene") && chain.front()->get<QString>("normals") == "mapped";
    const auto only = [&](const std::function<bool(const Node*)>& wanted, const Node* otherwise = nullptr) {
        const auto nodes = chain | std::views::filter(wanted) | std::ranges::to<std::vector>();
        return nodes.empty() && otherwise ? std::vector{otherwise} : nodes;
    };
    static const Node plainOcclusion = Node::make("·", "occlusion");
    static const Node plainCel = Node::make("·", "post_cel");

    ScreenPlanner planner(compiled);
    const auto addAll = [&](const std::vector<const Node*>& nodes) {
        std::ranges::for_each(nodes, [&](const Node* node) { planner.add(*node); });
    };
    if (view == "occlusion") {
        planner.apply("viewBlank");
        addAll(only([](const Node* node) { return node->is("occlusion"); }, &plainOcclusion));
    } else if (view == "lines") {
        planner.apply("viewHulls");
        addAll(only([](const Node* node) { return node->type->functions.contains("depth"); }));
        planner.apply("viewLines");
    } else if (view == "mask") {
        planner.showMaskOf(*only([](const Node* node) { return node->values.contains("objects"); }, &plainCel).front());
    } else if (bufferViews().contains(view)) {
        planner.apply(view == "base-color" ? "viewBaseColor" : "view" + view.left(1).toUpper() + view.mid(1));
    } else {
        addAll(only([](const Node* node) { return !node->is("scene"); }));
    }
    ScreenPlan plan = planner.finish();
    plan.readsMappedNormals = readsMapped;
    return plan;
}

ScreenPlan planOnTheSpot(const CompiledScene& compiled, const Node& node) {
    ScreenPlanner planner(compiled);
    planner.add(node, false);
    return planner.finish();
}

} // namespace celsmith
