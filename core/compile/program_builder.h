#pragma once

#include "core/compile/binder.h"

#include <functional>

namespace celsmith {

/// Sorts the nodes behind some results into one program.
///
/// A shading function's arguments are bound by name: to what `bind` gave, else to the node's input or lookup of that
/// name, else to a value that the owner derives, else to a variable that every target declares, such as `to_light` for
/// `toLight`.
class ProgramBuilder {
public:
    using Deriver = std::function<std::optional<Term>(ProgramBuilder&, const QString& name)>;
    enum class Runs { PerPixel, PerVertex };

    ProgramBuilder(const Look& look, Binder& binder, Deriver derive = {}, Runs runs = Runs::PerPixel)
        : m_look(look), m_binder(binder), m_derive(std::move(derive)), m_runs(runs) {}

    /// The node's wire, or else its own value.
    Term input(const Node& node, const QString& portId);
    /// Nothing if the input has no wire, or only one from a bypassed node that passes nothing on.
    std::optional<Term> wired(const Node& node, const QString& portId);
    Term output(const Node& node, const Port& port);
    Term lookUp(const Node& node, const QString& argument);
    /// `given` takes precedence over the usual binding of arguments.
    Term call(const Node* node, const QString& function, const QMap<QString, Term>& given = {});
    /// For all later calls.
    void bind(const QString& name, const Term& term) { m_bound[name] = term; }
    void unbind(const QString& name) { m_bound.remove(name); }
    Term context(const QString& name, const QString& type);
    Term sample(const QString& sampler, const Term& uv) const;
    Term declare(const QString& name, const Term& term);
    /// Records a fault if `term`, which `what` needs before any light, depends on light.
    Term beforeLight(const Term& term, const QString& what);
    void setResult(const QString& name, const Term& term) { m_program.results[name] = term.text; }

    Binder& binder() { return m_binder; }
    const Program& program() const { return m_program; }
    /// The nodes in use that sum lights.
    const std::vector<const Node*>& lightModels() const { return m_lightModels; }

private:
    Term argument(const Node* node, const QString& name, const QString& type);
    Term lookUpBands(const Node& node, const Port& port, const QString& name, const Term& at);
    Term lookUpRamp(const Node& node, const Port& port, const QString& name, const Term& at);

    const Look& m_look;
    Binder& m_binder;
    Deriver m_derive;
    Runs m_runs;
    Program m_program;
    QMap<QString, Term> m_declared;
    QMap<QString, Term> m_bound;
    std::vector<const Node*> m_lightModels;
};

} // namespace celsmith
