#include "core/export/custom/language.h"

namespace celsmith::custom {

Language::Language(bool isHlsl) : m_isHlsl(isHlsl), m_printer(isHlsl ? Printer::hlsl() : Printer::glsl()) {
    if (isHlsl) {
        m_printer.types["uvec4"] = "uint4";
    }
}

const std::array<Language, 2>& Language::both() {
    static const std::array languages{Language(false), Language(true)};
    return languages;
}

QString Language::declare(const QString& variable, const Json& about) const {
    const QString count = about.value("count", QString());
    const QString help = about.value("help", QString());
    return typeName(about["type"].get<QString>()) + ' ' + variable + (count.isEmpty() ? count : '[' + count + ']') +
           ';' + (help.isEmpty() ? help : " // " + help) + '\n';
}

QString Language::declareUniforms(const QString& block, const Json& uniforms) const {
    QString lines;
    for (const auto& [uniform, about] : uniforms.items()) {
        lines += (m_isHlsl ? "    " : "uniform ") + declare(QString::fromStdString(uniform), about);
    }
    return lines.isEmpty() ? lines : m_isHlsl ? QString("cbuffer %1 {\n%2};\n\n").arg(block, lines) : lines + '\n';
}

QString Language::declareTexture(const QString& texture, bool hasOwnSampler) const {
    return QString(!m_isHlsl       ? "uniform sampler2D %1;\n"
                   : hasOwnSampler ? "Texture2D %1;\nSamplerState %1_sampler;\n"
                                   : "Texture2D %1;\n")
        .arg(texture);
}

QString Language::declareMain(const std::vector<StageVariable>& variables) const {
    QStringList lines;
    for (const StageVariable& variable : variables) {
        const QString declared = QString("%1 %2 %3")
                                     .arg(QString(variable.direction == StageVariable::Out ? "out" : "in"),
                                          typeName(variable.type), variable.name);
        if (m_isHlsl) {
            // Two passes of one mesh must give the very same depth.
            const bool isPosition = variable.builtIn == "gl_Position";
            lines << (isPosition ? "precise " : "") + declared + " : " + variable.semantic;
        } else if (variable.builtIn.isEmpty()) {
            const QString layout = variable.location ? QString("layout(location = %1) ").arg(*variable.location) : "";
            lines << layout + declared + ";\n";
        }
    }
    return m_isHlsl ? "void main(" + lines.join(",\n          ") + ')'
                    : lines.join(QString()) + (lines.isEmpty() ? "" : "\n") + "void main()";
}

QString Language::nameOf(const StageVariable& variable) const {
    return m_isHlsl || variable.builtIn.isEmpty() ? variable.name : variable.builtIn;
}

} // namespace celsmith::custom
