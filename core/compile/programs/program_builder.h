#pragma once

#include "core/compile/programs/binder.h"
#include "core/look/look_index.h"

#include <functional>

namespace celsmith {

/// Sorts the nodes behind some results into one program.
///
/// A shading function's arguments are bound by name: to what `bind` gave, else to the node's input or lookup of that
/// name, else to a value that the owner derives, else to a variable of the host contract, such as `to_light` for
/// `toLight`.
class ProgramBuilder {
public:
    /// Gives null for a name that it does not know.
    using Deriver = std::function<Term(ProgramBuilder&, const QString& name)>;
    enum class Runs { PerPixel, PerVertex };

    ProgramBuilder(const LookIndex& look, Binder& binder, Deriver derive = {}, Runs runs = Runs::PerPixel)
        : m_look(look), m_binder(binder), m_derive(std::move(derive)), m_runs(runs) {}

    /// The node's wire, or else its own value.
    Term input(const Node& node, const QString& portId);
    /// Null if the input has no wire, or only one from a bypassed node that passes nothing on.
    Term wired(const Node& node, const QString& portId);
    Term output(const Node& node, const Port& port);
    /// `given` takes precedence over the usual binding of arguments.
    Term call(const Node* node, const QString& function, const QMap<QString, Term>& given = {});
    /// The function that the node's descriptor gives that role.
    Term callRole(const Node& node, const QString& role, const QMap<QString, Term>& given = {});
    /// For all later calls.
    void bind(const QString& name, const Term& term) { m_bound[name] = term; }
    void unbind(const QString& name) { m_bound.remove(name); }
    /// What `bind` gave, or else the `context`.
    Term bound(const QString& name) { return m_bound.contains(name) ? m_bound[name] : context(name); }
    /// A derived value or a variable of the contract.
    Term context(const QString& name);
    Term sample(const Term& sampler, const Term& uv) const;
    /// Gives the texel of a map that is baked for that node, at that place.
    std::function<Term(ProgramBuilder&, const Node&, const QString& map, const Term& at)> readMap;
    Term declare(const QString& name, const Term& term);
    /// `next` is given the sum so far. Gives the whole sum.
    Term sum(const QString& name, const Term& start, const std::function<Term(const Term&)>& next);
    /// Records a fault if `term`, which the node needs before any light, depends on light.
    Term beforeLight(const Term& term, const Node& node, const QString& port = {});
    /// Records a fault if `term`, which that input takes outside the loop over the lights, differs from light to light.
    Term oncePerPixel(const Term& term, const Node& node, const QString& port);
    Term setResult(const QString& name, const Term& term) { return m_program.results[name] = term; }

    const Look& look() const { return m_look.look(); }
    Binder& binder() { return m_binder; }
    const Program& program() const { return m_program; }
    /// The nodes in use that sum lights.
    const std::vector<const Node*>& lightModels() const { return m_lightModels; }

private:
    Term argument(const Node* node, const QString& name);
    Term findInContext(const QString& name);
    Term lookUp(const Node& node, const QString& argument);
    Term lookUpBands(const Node& node, const QString& port, const QString& name, const Term& at);
    Term lookUpKeys(const Node& node, const QString& port, const QString& argument, const Term& at);
    Term lightLevel(const Node& node);
    Term lookUpRamp(const Node& node, const QString& port, const QString& name, const Term& at);

    const LookIndex& m_look;
    Binder& m_binder;
    Deriver m_derive;
    Runs m_runs;
    Program m_program;
    QHash<QString, Term> m_declared;
    QHash<QString, Term> m_bound;
    std::vector<const Node*> m_lightModels;
};

} // namespace celsmith
