#pragma once

#include "core/base/template.h"
#include "core/compile/host/host.h"
#include "core/compile/plan.h"
#include "core/compile/portable/printer.h"

#include <span>

namespace celsmith {

/// Prints one stage of a program into a host's templates. It declares only what the template comes to read.
///
/// A slot takes the first of these that has its name:
/// 1. What `set` or `setLate` gave.
/// 2. A block of lines: `surface` (or, apart, its `host_variables` and `statements`), `each_light`, `resolve`, or
///    `light_loop`, which holds `each_light` and the sums.
/// 3. A result of the program.
/// 4. A variable, a uniform, a sampler, a shading function or a type, by its name in this language.
///
/// A section is kept if it names a result, or a variable that is read, or if `set` gave it any text.
class ShaderWriter {
public:
    /// A variable's declaration.
    struct Line {
        QString type;
        QString name;
        QString value;
        Phase phase = Phase::Surface;
        Term term; ///< Null for one of the host's.
    };

    /// All but `printer` must outlive it.
    ShaderWriter(const Host& host, ShaderStage stage, const Program& program, const Bindings& bindings,
                 Printer printer = Printer::glsl());

    void set(const QString& slot, const QString& text) { m_given[slot] = text; }
    void setIf(const QString& section, bool isKept) { set(section, isKept ? section : QString()); }
    /// For text that depends on what is read.
    void setLate(const QString& slot, std::function<QString()> text) { m_late[slot] = std::move(text); }
    /// For a vertex stage: has it work out those that the pixel stage read.
    void handOn(const std::vector<Host::Supply>& varyings);

    /// A file beside the host's own.
    QString fill(const QString& file);
    QString fill(const Template& text);
    QString print(const Term& term);

    // All of these tell what has been filled or printed so far.
    const Reads& reads() const { return m_reads; }
    int timesRead(const QString& name) const { return m_timesRead.value(name); }
    Bindings bindingsRead() const { return m_bindings.among(m_reads.names); }
    QString functionsRead() const { return m_printer.printWithCallees(m_reads.functions); }
    std::vector<Host::Supply> varyingsRead() const;
    std::vector<Line> linesOf(Phase phase) const;

    static QString printLines(std::span<const Line> lines, int indent);
    /// How blocks are printed.
    std::function<QString(std::span<const Line>, int indent)> linePrinter = printLines;
    int indent = 4;

private:
    QString fillOnce(const Template& text);
    std::optional<QString> valueOf(const QString& slot);
    std::optional<QString> block(const QString& name);
    QString lightLoop();
    /// Declares it if it is not yet declared. False, the first time, for a name that neither the program nor the host
    /// declares.
    bool read(const QString& name);
    bool declareHostVariable(const QString& name);

    const Host& m_host;
    ShaderStage m_stage;
    const Program& m_program;
    const Bindings& m_bindings;
    Printer m_printer;
    QHash<QString, Term> m_statements;
    QHash<QString, QString> m_given;
    QHash<QString, std::function<QString()>> m_late;
    QSet<QString> m_handedOn;
    Reads m_reads;
    QHash<QString, int> m_timesRead;
    std::vector<Line> m_lines; ///< Each after all that it reads.
};

} // namespace celsmith
