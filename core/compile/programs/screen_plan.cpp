#include "core/compile/programs/screen_plan.h"

#include "core/compile/host/contract.h"
#include "core/compile/portable/functions.h"
#include "core/compile/programs/draw_tables.h"
#include "core/compile/programs/program_builder.h"
#include "core/compile/programs/shot_values.h"
#include "core/look/views.h"

namespace celsmith {
namespace {

Term texelHere(const Term& buffer, const Term& pixel = variable("pixel", ivec2Type)) {
    return callBuiltIn("texelFetch", {buffer, pixel, literal(0, intType)});
}

glm::vec4 reachInPixelsOf(const Node& node) {
    return glm::vec4(reachOf(node));
}

glm::vec4 reachInRadiiOf(const Node& node) {
    return glm::vec4(node.type->readsRadii.isEmpty() ? 0 : node.number(node.type->readsRadii));
}

/// Those that come before a fog of our own come before the game's too.
bool precedesFog(const Node* node) {
    return node->type->order < nodeType("fog").order;
}

std::vector<const Node*> effectsOf(const Look& look) {
    std::vector<const Node*> chain = activeChain(look);
    std::erase_if(chain, [](const Node* node) { return node->has(Trait::StartsChain); });
    return chain;
}

class ScreenPlanner {
public:
    explicit ScreenPlanner(const Look& look) : m_look(look), m_binder(look, nullptr) {}

    /// Replaces the picture so far with what a function makes of it.
    void apply(const QString& function, const Node* node = nullptr) {
        m_steps.emplace_back([this, function, node](ProgramBuilder& builder) {
            if (node) {
                bindBuffersOf(*node, builder);
            }
            builder.bind("image", builder.call(node, function));
        });
    }

    void add(const Node& node) {
        const QString prefix = m_binder.prefix(node);
        for (const NodePass& pass : node.type->passes) {
            if (std::ranges::contains(shadingFunction(pass.function).parameters, "inputBuffer",
                                      &Function::Parameter::name)) {
                keepPicture(prefix + "_input");
            }
            addPass(node, pass);
        }
        m_plan.reachesInPixels.push_back(m_binder.sourceOf(node, "reach", reachInPixelsOf));
        m_plan.reachesInRadii.push_back(m_binder.sourceOf(node, "radii", reachInRadiiOf));
        m_steps.emplace_back([this, &node, prefix](ProgramBuilder& builder) {
            bindBuffersOf(node, builder);
            builder.bind("image", builder.output(node, node.type->outputs.front()));
            if (node.type->functions.contains("depth")) {
                builder.bind("pixel_depth", builder.declare(prefix + "_pixel_depth", builder.callRole(node, "depth")));
            }
            // A later node may have an input of that name.
            for (const NodePass& pass : node.type->passes) {
                builder.unbind(pass.id);
            }
        });
    }

    void putBackGameFog() {
        m_steps.emplace_back([](ProgramBuilder& builder) {
            const Term amount = builder.call(nullptr, "gameFogAmount",
                                             {{"fog_curve", variable("game_fog_curve", vec4Type)},
                                              {"fog_span", variable("game_fog_span", vec3Type)}});
            builder.bind("image",
                         builder.declare("fogged", builder.call(nullptr, "withGameFog",
                                                                {{"fog_color", variable("game_fog_color", vec3Type)},
                                                                 {"fog_amount", amount}})));
        });
    }

    void layOverSky(const std::vector<const Node*>& chain) {
        m_steps.emplace_back([this, chain](ProgramBuilder& builder) {
            const Term behind = builder.declare("behind_texel", texelHere(bufferCalled("behind_buffer")));
            Term sky = behind;
            for (const Node* node : chain) {
                sky = node->type->functions.contains("background")
                          ? builder.callRole(*node, "background", {{"image", sky}})
                          : sky;
            }
            builder.bind("image", builder.call(nullptr, "overSky", {{"filtered_sky", sky}}));
        });
    }

    ScreenPlan finish() {
        if (!m_steps.empty()) {
            keepPicture("picture");
        }
        for (const Contract::Buffer& buffer : contract().buffers) {
            if (m_plan.buffers.isEmpty() || m_read.contains(buffer.sampler())) {
                m_plan.buffers << buffer.name;
            }
        }
        return m_plan;
    }

private:
    ProgramBuilder makeBuilder(int shrink = 1) {
        ProgramBuilder builder(m_look, m_binder, shotValue);
        // Each host's template for a pass declares these two.
        builder.bind("pixel", variable("pixel", ivec2Type));
        builder.bind("sum", variable("sum", vec4Type));
        const Term scale = literal(shrink, intType);
        const Term inPicture =
            shrink == 1 ? builder.bound("pixel") : builder.call(nullptr, "pixelOfPicture", {{"shrink", scale}});
        for (const Contract::Buffer& buffer : contract().buffers) {
            builder.bind(buffer.sampler(), bufferCalled(buffer.sampler()));
            builder.declare(buffer.texel(), texelHere(bufferCalled(buffer.sampler()), inPicture));
        }
        builder.bind("image_uv", builder.call(nullptr, "uvOfPixel", {{"shrink", scale}}));
        builder.bind("image_aspect", builder.call(nullptr, "aspectOfLens"));
        builder.bind("image_height", swizzle(builder.context("lens"), "w"));
        builder.bind("image", builder.context("scene_texel"));
        builder.bind("pixel_depth", swizzle(builder.context("geometry_texel"), "x"));
        builder.bind("style_table", table(lineStyleTableName, lineStyleTable));
        const auto widest = [](const CompiledScene& now) { return glm::vec4(widestLineStyle(now)); };
        builder.bind("widest_style",
                     m_binder.uniform("lines", {.id = "widest_style"}, {.read = widest, .key = "widest"}));
        return builder;
    }

    Term bufferCalled(const QString& name) { return m_binder.sampler({.name = name}); }

    Term table(const QString& name, const decltype(Sampler::table)& make) {
        return m_binder.sampler({.name = name, .isColor = false, .repeats = false, .nearest = true, .table = make});
    }

    void bindBuffersOf(const Node& node, ProgramBuilder& builder) {
        const QString prefix = m_binder.prefix(node);
        for (const NodePass& pass : node.type->passes) {
            builder.bind(pass.id, bufferCalled(prefix + '_' + pass.id));
        }
        builder.bind("input_buffer", bufferCalled(prefix + "_input"));
        if (const Port* mask = maskInputOf(node)) {
            builder.bind("objects_table",
                         table(prefix + "_objects", std::bind_front(maskTable, node.get<Parts>(mask->id))));
        }
    }

    void addPass(const Node& node, const NodePass& pass) {
        ProgramBuilder builder = makeBuilder(pass.shrink);
        bindBuffersOf(node, builder);
        builder.setResult("color", builder.call(&node, pass.function));
        if (!pass.sumOf.isEmpty()) {
            builder.setResult("term", builder.call(&node, pass.sumOf));
            builder.setResult("reach", builder.call(&node, pass.sumReach));
            builder.setResult(
                "axis", construct(ivec2Type, {literal(pass.sumsRows, intType), literal(!pass.sumsRows, intType)}));
        }
        keep({m_binder.prefix(node) + '_' + pass.id, pass.shrink, pass.isExact, pass.sumsRows, pass.isNearModel,
              m_binder.sourceOf(node, "reach", reachInPixelsOf)},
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
            [this, target](ProgramBuilder& next) { next.bind("image", texelHere(bufferCalled(target))); });
    }

    void keep(ScreenPassPlan pass, const ProgramBuilder& builder) {
        pass.program = builder.program();
        const Reads reads = pass.program.reads();
        pass.bindings = m_binder.bindings.among(reads.names);
        m_read += reads.names;
        m_plan.passes.push_back(std::move(pass));
    }

    LookIndex m_look;
    Binder m_binder;
    std::vector<std::function<void(ProgramBuilder&)>> m_steps;
    QSet<QString> m_read;
    ScreenPlan m_plan;
};

} // namespace

float reachOf(const Node& node) {
    float reach = 0;
    for (const auto& [input, factor] : node.type->reach.asKeyValueRange()) {
        reach += node.number(input) * factor;
    }
    return reach;
}

std::vector<const Node*> activeChain(const Look& look) {
    std::vector<const Node*> chain = look.screenChain();
    std::erase_if(chain, [](const Node* node) { return node->bypassed; });
    return chain;
}

bool readsMappedNormals(const Look& look) {
    const std::vector<const Node*> chain = activeChain(look);
    return !chain.empty() && chain.front()->has(Trait::StartsChain) &&
           chain.front()->get<QString>("normals") == "mapped";
}

const Port* maskInputOf(const Node& node) {
    const auto found = std::ranges::find(node.type->inputs, PortType::Parts, &Port::type);
    return node.gives(PortType::Image) && found != node.type->inputs.end() ? &*found : nullptr;
}

ScreenPlan planScreen(const Look& look, const QString& view) {
    const std::vector<const Node*> chain = activeChain(look);
    const auto only = [&](const std::function<bool(const Node&)>& wanted, const Node* otherwise = nullptr) {
        const auto nodes = chain | std::views::filter([&](const Node* node) { return wanted(*node); }) |
                           std::ranges::to<std::vector>();
        return nodes.empty() && otherwise ? std::vector{otherwise} : nodes;
    };
    static const Node plainOcclusion = Node::make("·", nodeCatalog().firstWith(Trait::Occludes));
    static const Node plainCel = Node::make("·", "post_cel");

    ScreenPlanner planner(look);
    const auto addAll = [&](const std::vector<const Node*>& nodes) {
        std::ranges::for_each(nodes, [&](const Node* node) { planner.add(*node); });
    };
    if (view == "occlusion") {
        planner.apply("viewBlank");
        addAll(only([](const Node& node) { return node.has(Trait::Occludes); }, &plainOcclusion));
    } else if (view == "lines") {
        planner.apply("viewHulls");
        addAll(only([](const Node& node) { return node.type->functions.contains("depth"); }));
        planner.apply("viewLines");
    } else if (view == "mask") {
        planner.apply("viewMask", only(maskInputOf, &plainCel).front());
    } else if (bufferViews().contains(view)) {
        planner.apply(view == "base-color" ? "viewBaseColor" : "view" + view.left(1).toUpper() + view.mid(1));
    } else {
        addAll(effectsOf(look));
    }
    return planner.finish();
}

bool putsBackGameFog(const Look& look) {
    return std::ranges::any_of(effectsOf(look), precedesFog);
}

ScreenPlan planScreenInGame(const Look& look) {
    const std::vector<const Node*> chain = effectsOf(look);
    const auto lastBeforeFog = std::ranges::find_last_if(chain, precedesFog).begin();
    ScreenPlanner planner(look);
    for (auto node = chain.begin(); node != chain.end(); ++node) {
        planner.add(**node);
        if (node == lastBeforeFog) {
            planner.putBackGameFog();
        }
    }
    if (!chain.empty()) {
        planner.layOverSky(chain);
    }
    return planner.finish();
}

} // namespace celsmith
