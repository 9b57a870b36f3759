#include "core/compile/host/shader_writer.h"

#include "core/compile/portable/functions.h"

#include <ranges>

namespace celsmith {

ShaderWriter::ShaderWriter(const Host& host, ShaderStage stage, const Program& program, const Bindings& bindings,
                           Printer printer)
    : m_host(host), m_stage(stage), m_program(program), m_bindings(bindings), m_printer(std::move(printer)) {
    for (const auto& [name, value] : program.statements) {
        m_statements.insert(name, value);
    }
}

void ShaderWriter::handOn(const std::vector<Host::Supply>& varyings) {
    std::ranges::for_each(varyings, [&](const Host::Supply& varying) { m_handedOn << varying.name; });
    std::ranges::for_each(varyings, [&](const Host::Supply& varying) { read(varying.name); });
}

QString ShaderWriter::fill(const QString& file) {
    return fill(Template::builtIn(m_host.path.section('/', 0, -2) + '/' + file));
}

QString ShaderWriter::fill(const Template& text) {
    // Declarations stand above what reads them, and a section above what it depends on may read more.
    const auto countRead = [this] { return m_reads.names.size() + m_reads.functions.size(); };
    for (;;) {
        const qsizetype known = countRead();
        if (QString filled = fillOnce(text); countRead() == known) {
            return filled;
        }
    }
}

QString ShaderWriter::fillOnce(const Template& text) {
    const auto isSet = [this](const QString& name) {
        return !m_given.value(name).isEmpty() || m_program.results.contains(name) || m_reads.names.contains(name);
    };
    return orAbort(text.fill([this](const QString& slot) { return valueOf(slot); }, isSet));
}

QString ShaderWriter::print(const Term& term) {
    const std::function<void(const Term&)> readAll = [&](const Term& part) {
        if (part->kind == Expression::Kind::Name) {
            read(part->text);
        } else if (part->kind == Expression::Kind::Call) {
            m_reads.functions << part->text;
        }
        std::ranges::for_each(part->operands, readAll);
    };
    readAll(term);
    return m_printer.print(term);
}

std::optional<QString> ShaderWriter::valueOf(const QString& slot) {
    if (m_given.contains(slot)) {
        return m_given[slot];
    }
    if (m_late.contains(slot)) {
        return m_late[slot]();
    }
    if (auto lines = block(slot)) {
        return lines;
    }
    if (m_program.results.contains(slot)) {
        return print(m_program.results[slot]);
    }
    if (shadingFunctions().contains(slot)) {
        m_reads.functions << slot;
        return m_printer.functions.value(slot, slot);
    }
    if (const auto type = Type::named(slot)) {
        return m_printer.print(*type);
    }
    return read(slot) || m_bindings.contains(slot) ? std::optional(slot) : std::nullopt;
}

std::optional<QString> ShaderWriter::block(const QString& name) {
    static const QHash<QString, Phase> phases{{"surface", Phase::Surface},
                                              {"host_variables", Phase::Surface},
                                              {"statements", Phase::Surface},
                                              {"each_light", Phase::Light},
                                              {"resolve", Phase::Resolve}};
    if (name == "light_loop") {
        return lightLoop();
    }
    if (!phases.contains(name)) {
        return std::nullopt;
    }
    std::vector<Line> lines = linesOf(phases[name]);
    std::erase_if(lines, [&](const Line& line) { return name == (line.term ? "host_variables" : "statements"); });
    return linePrinter(lines, indent);
}

QString ShaderWriter::lightLoop() {
    std::vector<Line> starts;
    std::vector<Line> steps;
    for (const Program::Sum& sum : m_program.sums) {
        if (m_reads.names.contains(sum.name)) {
            starts.push_back({m_printer.print(sum.start->type), sum.name, m_printer.print(sum.start)});
            steps.push_back({{}, sum.name, m_printer.print(sum.next)});
        }
    }
    if (starts.empty()) {
        return {};
    }
    read("light_count");
    const QString margin(indent, ' ');
    constexpr int deeper = 4;
    return printLines(starts, indent) + margin + "for (int light = 0; light < light_count; ++light) {\n" +
           linePrinter(linesOf(Phase::Light), indent + deeper) + printLines(steps, indent + deeper) + margin + "}\n";
}

bool ShaderWriter::read(const QString& name) {
    if (m_timesRead[name]++ > 0) {
        return true;
    }
    m_reads.names << name;
    if (const Term value = m_statements.value(name)) {
        const QString text = print(value);
        m_lines.push_back({m_printer.print(value->type), name, text, value->phase, value});
        return true;
    }
    if (const auto sum = std::ranges::find(m_program.sums, name, &Program::Sum::name); sum != m_program.sums.end()) {
        print(sum->start);
        print(sum->next);
        return true;
    }
    return declareHostVariable(name) || findSupply(m_host.frameConstants, name);
}

bool ShaderWriter::declareHostVariable(const QString& name) {
    const auto suppliedIn = [&](ShaderStage stage) { return findSupply(*m_host.supplies.find(stage), name); };
    const Host::Supply* varying = findSupply(m_host.varyings, name);
    const Host::Supply* ofLight = m_stage == ShaderStage::Pixel ? suppliedIn(ShaderStage::Light) : nullptr;
    const Host::Supply* supply = varying ? varying : ofLight ? ofLight : suppliedIn(m_stage);
    // The host's template declares one that is supplied as itself.
    if (supply && supply->expression != name && (!varying || m_stage == ShaderStage::Vertex)) {
        const QString value = fillOnce({m_host.path + ": " + name, supply->expression});
        const QString type = supply->type.section(' ', -1);
        m_lines.push_back({m_handedOn.contains(name) ? QString() : m_printer.types.value(type, type), name, value,
                           ofLight ? Phase::Light : Phase::Surface});
    }
    return supply;
}

std::vector<Host::Supply> ShaderWriter::varyingsRead() const {
    std::vector<Host::Supply> varyings = m_host.varyings;
    std::erase_if(varyings, [&](const Host::Supply& varying) { return !m_reads.names.contains(varying.name); });
    return varyings;
}

std::vector<ShaderWriter::Line> ShaderWriter::linesOf(Phase phase) const {
    return m_lines | std::views::filter([=](const Line& line) { return line.phase == phase; }) |
           std::ranges::to<std::vector>();
}

QString ShaderWriter::printLines(std::span<const Line> lines, int indent) {
    QString text;
    for (const Line& line : lines) {
        text += QString(indent, ' ') + (line.type.isEmpty() ? "" : line.type + ' ') + line.name + " = " + line.value +
                ";\n";
    }
    return text;
}

} // namespace celsmith
