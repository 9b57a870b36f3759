#include "render/shaders/rolled_runs.h"

namespace celsmith {
namespace {

using Lines = std::span<const ShaderWriter::Line>;

constexpr size_t shortestRun = 8;

class RunRoller {
public:
    RunRoller(const ShaderWriter& writer, const QStringList& liveValues) : m_writer(writer) {
        std::ranges::for_each(liveValues, [this](const QString& name) { m_slots.insert(name, m_slots.size()); });
    }

    /// How many of the first lines make a run.
    size_t lengthOfRun(Lines lines) const {
        size_t length = 1;
        while (length < lines.size() && continues(lines, length)) {
            ++length;
        }
        return length;
    }

    QString print(Lines run, int indent) const {
        const ShaderWriter::Line& last = run.back();
        const std::vector<Term>& first = run[0].term->operands;
        QString start;
        QStringList arguments;
        for (size_t i = 0; i < first.size(); ++i) {
            const QString text = Printer::glsl().print(first[i]);
            if (isName(run[1].term->operands[i], run[0].name)) {
                start = text;
                arguments << last.name;
            } else if (const qsizetype stride = strideOf(run, 1, i).value_or(0); stride != 0) {
                arguments << readFromSlot(
                    first[i]->type,
                    QString("%1.values[%2 + %3 * turn]").arg(liveBlockName).arg(m_slots[text]).arg(stride));
            } else {
                arguments << text;
            }
        }
        return QString("%1%2 %3 = %4;\n%1for (int turn = 0; turn < %5; ++turn) {\n%1    %3 = %6(%7);\n%1}\n")
            .arg(QString(indent, ' '), last.type, last.name, start, QString::number(run.size()), last.term->text,
                 arguments.join(", "));
    }

private:
    static bool isName(const Term& term, const QString& name) {
        return term->kind == Expression::Kind::Name && term->text == name;
    }

    /// How many slots further on a line's operand lies than that of the line before it. 0 if they are one value.
    std::optional<qsizetype> strideOf(Lines lines, size_t line, size_t operand) const {
        const Term& before = lines[line - 1].term->operands[operand];
        const Term& now = lines[line].term->operands[operand];
        if (before->kind != Expression::Kind::Name || now->kind != Expression::Kind::Name) {
            return std::nullopt;
        }
        if (m_slots.contains(before->text) && m_slots.contains(now->text)) {
            return m_slots[now->text] - m_slots[before->text];
        }
        return before->text == now->text ? std::optional<qsizetype>(0) : std::nullopt;
    }

    bool continues(Lines lines, size_t line) const {
        const ShaderWriter::Line& before = lines[line - 1];
        const Term& call = lines[line].term;
        if (!call || !before.term || call->kind != Expression::Kind::Call || before.term->kind != call->kind ||
            before.term->text != call->text || m_writer.timesRead(before.name) != 1) {
            return false;
        }
        bool isFed = false;
        for (size_t i = 0; i < call->operands.size(); ++i) {
            if (isName(lines[1].term->operands[i], lines[0].name)) {
                isFed = isName(call->operands[i], before.name);
            } else if (!strideOf(lines, line, i) || strideOf(lines, line, i) != strideOf(lines, 1, i)) {
                return false;
            }
        }
        return isFed;
    }

    const ShaderWriter& m_writer;
    QHash<QString, qsizetype> m_slots;
};

} // namespace

QString printWithRunsRolled(Lines lines, int indent, const ShaderWriter& writer, const QStringList& liveValues) {
    const RunRoller roller(writer, liveValues);
    QString text;
    while (!lines.empty()) {
        const size_t length = roller.lengthOfRun(lines);
        text += length >= shortestRun ? roller.print(lines.first(length), indent)
                                      : ShaderWriter::printLines(lines.first(1), indent);
        lines = lines.subspan(length >= shortestRun ? length : 1);
    }
    return text;
}

} // namespace celsmith
