#pragma once

#include "core/export/blender/library.h"

namespace celsmith::blender {

/// Nodes have no integers of 32 bits, so Blender's white noise stands for this function.
inline constexpr auto randomFunction = "cellRandom";

/// Prints the typed tree as nodes. A function becomes a group, both sides of a branch are worked out and one is chosen,
/// and a loop is unrolled. Throws `Unprintable`.
class NodePrinter {
public:
    using Names = std::function<Operand(const Expression& name)>;

    NodePrinter(Library& library, Graph& graph) : m_library(library), m_graph(graph) {}

    Operand print(const Term& term, const Names& names);
    /// The function's own nodes, and not a group of them.
    Operand printBody(const Function& function, const std::vector<Operand>& arguments);

private:
    /// How far a function has come.
    struct Progress {
        QMap<QString, Operand> locals;
        std::optional<Operand> result;
        Wire hasReturned;
    };

    Operand apply(const Expression& term, const std::vector<Operand>& operands);
    Operand call(const Function& function, const std::vector<Operand>& arguments);
    QString groupOf(const Function& function, const std::vector<Operand>& arguments);
    Operand print(const Term& term, const Progress& progress);
    void run(const std::vector<Statement>& statements, Progress& progress);
    void assign(const Statement& statement, Progress& progress);
    void branch(const Wire& condition, const std::vector<Statement>& yes, const std::vector<Statement>& no,
                Progress& progress);
    void unroll(const Statement& loop, Progress& progress);
    bool isSeenToEnd(const Statement& loop, Progress progress);

    Library& m_library;
    Graph& m_graph;
    bool m_dependsOnCaller = false;
};

} // namespace celsmith::blender
