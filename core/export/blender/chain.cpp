#include "core/export/blender/chain.h"

#include "core/compile/portable/functions.h"
#include "core/compile/programs/draw_tables.h"
#include "core/export/blender/program_printer.h"
#include "core/export/common/game_ids.h"
#include "core/export/common/screen_export.h"

namespace celsmith::blender {
namespace {

class ChainPrinter {
public:
    ChainPrinter(const CompiledScene& compiled, const Camera& camera, int height, Library& library)
        : m_compiled(compiled), m_lens(1, 0, height, height), m_library(library),
          m_tables(describeScreen(compiled, compiled.screen(), camera)["tables"]),
          m_given{{"others_id", Operand::constant(floatType, Numbers(double(addGameIds(m_tables, compiled))))},
                  {"subject_centre", Operand::constant(vec3Type, Numbers(compiled.subject().centre(), 0))},
                  {"model_radius", Operand::constant(floatType, Numbers(compiled.subject().radius()))},
                  {"focus_point", Operand::constant(vec3Type, Numbers(camera.target, 0))}},
          m_frame(library, "Celsmith Frame", ShaderStage::Screen, 0, m_given),
          m_buffers(library, "Celsmith Buffers", ShaderStage::Screen, 0, m_given) {}

    Json print() {
        for (const ScreenPassPlan& pass : m_compiled.screen().passes) {
            Graph::Node node = groupNode(passGroup(pass));
            for (const Sampler& sampler : pass.bindings.samplers) {
                node.inputs.emplace_back(node.inputs.size(), imageOf(sampler));
            }
            m_images[pass.target] = {m_chain.add(node), 0, true};
        }
        m_chain.addOutput(socketOf(samplerType, "Image"), m_images[m_compiled.screen().passes.back().target]);
        return {{"group", m_library.add("Celsmith Screen", "The look's screen chain.", m_chain)},
                {"buffers", m_compiled.screen().buffers},
                {"height", m_lens.w}};
    }

private:
    Wire imageOf(const Sampler& sampler) {
        if (sampler.table) {
            return {m_chain.add({"table", {{"name", sampler.name}, {"numbers", m_tables[sampler.name.toStdString()]}}}),
                    0, true};
        }
        if (sampler.image) {
            throw Unprintable{"the compositor is given no image files"};
        }
        return m_images.contains(sampler.name) ? m_images[sampler.name]
                                               : toImage(m_chain, m_buffers.read(m_chain, sampler.name)).head;
    }

    /// How many pixels to either side a search of that pass's node may go.
    double furthestOf(const ScreenPassPlan& pass) const {
        const Node* node = pass.reachInPixels.node ? &m_compiled.look.nodes[*pass.reachInPixels.node] : nullptr;
        if (!node) {
            // It puts together what all the nodes have drawn.
            double furthest = 0;
            for (const ScreenPassPlan& other : m_compiled.screen().passes) {
                const auto& owner = other.reachInPixels.node;
                if (owner && m_compiled.look.nodes[*owner].type->functions.contains("furthest")) {
                    furthest = std::max(furthest, furthestOf(other));
                }
            }
            return furthest;
        }
        if (!node->type->functions.contains("furthest")) {
            return pass.reachInPixels.in(m_compiled).x * m_lens.w / referenceHeight;
        }
        const Function& function = shadingFunction(node->type->functions["furthest"]);
        std::vector<Term> arguments;
        arguments.reserve(function.parameters.size());
        for (const Function::Parameter& parameter : function.parameters) {
            arguments.push_back(variable(snakeCase(parameter.name), parameter.type));
        }
        const auto valueOf = [&](const QString& name) {
            if (const Port* port = node->type->input(name)) {
                return Numbers(port->type == PortType::Choice ? float(port->choices.indexOf(node->get<QString>(name)))
                                                              : node->number(name));
            }
            return name == "lens" ? m_lens : Numbers(widestLineStyle(m_compiled));
        };
        return evaluate(callFunction(function, arguments), {valueOf}).x;
    }

    QString passGroup(const ScreenPassPlan& pass) {
        const int furthest = int(furthestOf(pass));
        m_library.mostTurns = furthest > 0 ? 2 * furthest + 1 : 0;
        Graph graph;
        QMap<QString, Operand> given;
        for (const Sampler& sampler : pass.bindings.samplers) {
            given[sampler.name] = addInputs(graph, samplerType, socketOf(samplerType, labelOf(sampler.name)));
        }
        given["pixel"] = {ivec2Type, {graph.add(sourceNode("pixels", size_t(pass.shrink))), "Pixel", true}};
        given["lens"] = m_frame.read(graph, "lens");
        given["lens"].guesses = [lens = m_lens] { return std::vector{lens}; };
        given["sum"] = pass.isSum() ? printSum(graph, pass, given) : Operand::constant(vec4Type, Numbers(0));
        addOutputs(graph, toImage(graph, printResult(graph, pass, "color", given)), socketOf(samplerType, "Image"));
        return m_library.add(labelOf(pass.target) + " pass", {}, graph);
    }

    Operand printResult(Graph& graph, const ScreenPassPlan& pass, const QString& result,
                        const QMap<QString, Operand>& given) {
        const auto find = [&](const QString& name) {
            return given.contains(name) ? std::optional(given[name]) : std::nullopt;
        };
        return ProgramPrinter(m_library, graph, pass.program, {m_compiled, pass.bindings, m_frame, {}, find})
            .result(result);
    }

    Operand printSum(Graph& graph, const ScreenPassPlan& pass, QMap<QString, Operand> given) {
        const Operand reach = printResult(graph, pass, "reach", given);
        const std::vector<Numbers> reaches = reach.possibleValues();
        const int most = reaches.empty() ? m_library.mostTurns / 2
                                         : int(std::ranges::max(reaches, {}, [](Numbers it) { return it.x; }).x);
        const Wire middle = given["pixel"].head;
        Operand sum = Operand::constant(vec4Type, Numbers(0));
        for (int i = -most; i <= most; ++i) {
            given["pixel"].head =
                graph.math("ADD", {middle, Wire(glm::dvec3{pass.sumsRows ? i : 0, pass.sumsRows ? 0 : i, 0})});
            const Wire counts = graph.math("GREATER_THAN", {reach.head, std::abs(i) - 0.5});
            const Operand term = printResult(graph, pass, "term", given);
            sum.head = graph.math("MULTIPLY_ADD", {term.head, counts, sum.head});
            sum.fourth = graph.math("MULTIPLY_ADD", {term.fourth, counts, sum.fourth});
        }
        return sum;
    }

    const CompiledScene& m_compiled;
    Numbers m_lens;
    Library& m_library;
    Json m_tables;
    QMap<QString, Operand> m_given;
    HostVariables m_frame;
    HostVariables m_buffers;
    Graph m_chain;
    QMap<QString, Wire> m_images;
};

} // namespace

Json printChain(const CompiledScene& compiled, const Camera& camera, int height, Library& library) {
    return compiled.screen().passes.empty() ? Json() : ChainPrinter(compiled, camera, height, library).print();
}

} // namespace celsmith::blender
