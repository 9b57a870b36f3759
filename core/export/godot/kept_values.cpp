#include "core/export/godot/kept_values.h"

#include <algorithm>
#include <ranges>

namespace celsmith::godot {
namespace {

using KeptLines = std::vector<ShaderWriter::Line>;

/// Godot refuses a shader with over 32 varyings. It takes 15 itself, and the templates take up to five.
constexpr size_t mostKeptVaryings = 12;

const QStringList& floatTypes() {
    static const QStringList types{"float", "vec2", "vec3", "vec4"};
    return types;
}

/// A type that is not made of floats shares with no other.
qsizetype widthOf(const ShaderWriter::Line& line) {
    return floatTypes().contains(line.type) ? floatTypes().indexOf(line.type) + 1 : 4;
}

struct KeptVarying {
    KeptLines values;
    qsizetype width = 0;

    QString name() const { return "kept_" + values.front().name; }
    QString type() const { return values.size() == 1 ? values.front().type : floatTypes()[width - 1]; }
};

std::vector<KeptVarying> packedIntoVaryings(KeptLines values) {
    std::ranges::stable_sort(values, std::greater(), widthOf);
    std::vector<KeptVarying> varyings;
    for (const ShaderWriter::Line& value : values) {
        const auto roomy =
            std::ranges::find_if(varyings, [&](const KeptVarying& it) { return it.width + widthOf(value) <= 4; });
        KeptVarying& varying = roomy == varyings.end() ? varyings.emplace_back() : *roomy;
        varying.values.push_back(value);
        varying.width += widthOf(value);
    }
    return varyings;
}

Reads readInPhase(const ShaderWriter& writer, const Program& program, Phase phase, const QStringList& results) {
    Reads reads;
    for (const ShaderWriter::Line& line : writer.linesOf(phase)) {
        if (line.term) {
            reads.add(line.term);
        }
    }
    for (const QString& name : results) {
        if (const Term result = program.results[name]) {
            reads.add(result);
        }
    }
    return reads;
}

KeptLines surfaceLinesAmong(const ShaderWriter& writer, const Reads& reads) {
    KeptLines lines = writer.linesOf(Phase::Surface);
    std::erase_if(lines, [&](const ShaderWriter::Line& line) { return !reads.names.contains(line.name); });
    return lines;
}

/// How the values that `light()` reads get there.
class Handover {
public:
    Handover(const ShaderWriter& writer, Reads reads)
        : m_varyings(packedIntoVaryings(surfaceLinesAmong(writer, reads))) {
        if (m_varyings.size() <= mostKeptVaryings) {
            return;
        }
        // The host's variables are few, and each light can work out the rest from them again.
        const KeptLines surface = writer.linesOf(Phase::Surface);
        for (const ShaderWriter::Line& line : surface | std::views::reverse) {
            if (line.term && reads.names.contains(line.name)) {
                reads.add(line.term);
            }
        }
        KeptLines ofHost;
        for (const ShaderWriter::Line& line : surfaceLinesAmong(writer, reads)) {
            (line.term ? m_workedOutAgain : ofHost).push_back(line);
        }
        m_varyings = packedIntoVaryings(ofHost);
    }

    QString declarations() const {
        QString text;
        for (const KeptVarying& varying : m_varyings) {
            text += QString("varying %1 %2;\n").arg(varying.type(), varying.name());
        }
        return text;
    }

    QString keeping() const {
        KeptLines lines;
        for (const KeptVarying& varying : m_varyings) {
            const auto names =
                varying.values | std::views::transform(&ShaderWriter::Line::name) | std::ranges::to<QStringList>();
            lines.push_back(
                {.name = varying.name(),
                 .value = names.size() == 1 ? names.front() : varying.type() + '(' + names.join(", ") + ')'});
        }
        return ShaderWriter::printLines(lines, 4);
    }

    QString taking() const {
        KeptLines lines;
        for (const KeptVarying& varying : m_varyings) {
            qsizetype first = 0;
            for (const ShaderWriter::Line& value : varying.values) {
                const QString part =
                    varying.values.size() == 1 ? QString() : '.' + QString("xyzw").mid(first, widthOf(value));
                lines.push_back({value.type, value.name, varying.name() + part});
                first += widthOf(value);
            }
        }
        lines.append_range(m_workedOutAgain);
        return ShaderWriter::printLines(lines, 4);
    }

private:
    std::vector<KeptVarying> m_varyings;
    KeptLines m_workedOutAgain;
};

} // namespace

void keepValuesForLight(ShaderWriter& writer, const Program& program, bool hasBuffers) {
    const auto readByResolve = [&] { return readInPhase(writer, program, Phase::Resolve, {"color"}); };
    const auto listForResolve = [&writer, readByResolve](bool withTypes) {
        QString text;
        for (const ShaderWriter::Line& line : surfaceLinesAmong(writer, readByResolve())) {
            text += ", " + (withTypes ? line.type + ' ' : QString()) + line.name;
        }
        return text;
    };
    writer.setLate("resolve_parameters", std::bind_front(listForResolve, true));
    writer.setLate("resolve_arguments", std::bind_front(listForResolve, false));

    const QStringList resultsOfLight =
        hasBuffers ? QStringList{"light", "highlight", "base", "normal"} : QStringList{"light", "highlight"};
    const auto handover = [&writer, &program, readByResolve, resultsOfLight] {
        return Handover(writer, readInPhase(writer, program, Phase::Light, resultsOfLight) += readByResolve());
    };
    writer.setLate("varyings", [=] { return handover().declarations(); });
    writer.setLate("keep", [=] { return handover().keeping(); });
    writer.setLate("take_kept", [=] { return handover().taking(); });
}

} // namespace celsmith::godot
