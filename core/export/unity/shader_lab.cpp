#include "core/export/unity/shader_lab.h"

#include <QLocale>
#include <QRegularExpression>

namespace celsmith::unity {
namespace {

QString propertyOf(const Uniform& uniform, float current) {
    const Port& port = uniform.port;
    const QString named = QString("%1 (\"%2\", ").arg(uniform.name, port.label.isEmpty() ? port.id : port.label);
    constexpr int mostEnumNames = 7;
    if (uniform.group.isEmpty()) {
        return "[HideInInspector] " + named + (uniform.type() == vec3Type ? "Vector) = (0, 0, 0, 0)" : "Float) = 0");
    }
    switch (port.type) {
    case PortType::Color:
        return named + "Color) = (1, 1, 1, 1)";
    case PortType::Vector:
        return named + "Vector) = (0, 0, 0, 0)";
    case PortType::Switch:
        return "[ToggleUI] " + named + "Float) = 0";
    case PortType::Choice: {
        QStringList pairs;
        for (const QString& choice : port.choices) {
            pairs << choice + ", " + number(double(pairs.size()));
        }
        return pairs.size() <= mostEnumNames
                   ? "[Enum(" + pairs.join(", ") + ")] " + named + "Float) = 0"
                   : "[IntRange] " + named + QString("Range(0, %1)) = 0").arg(pairs.size() - 1);
    }
    default: {
        // ShaderLab reads no exponents.
        const auto plain = [](double value) { return QString::number(value, 'f', QLocale::FloatingPointShortest); };
        const auto* initial = std::get_if<double>(&port.initial);
        const double low = std::min(port.sliderRange.x, std::floor(double(current)));
        const double high = current > port.sliderRange.y ? std::ceil(current) : port.sliderRange.y;
        return (port.step == 1 ? "[IntRange] " : "") + named +
               QString("Range(%1, %2)) = %3")
                   .arg(plain(current < port.sliderRange.x ? low : port.sliderRange.x), plain(high),
                        plain(initial ? *initial : port.sliderRange.x));
    }
    }
}

} // namespace

ShaderSource shaderDeclaring(const QString& file, const Bindings& bindings, const CompiledScene& compiled) {
    QStringList groups;
    QMap<QString, QString> properties;
    QString values;
    QString textures;
    for (const Uniform& uniform : bindings.uniforms) {
        groups << uniform.group;
        properties[uniform.group] += "        " + propertyOf(uniform, uniform.source.in(compiled).x) + '\n';
        values += QString("            %1 %2;\n").arg(uniform.type() == vec3Type ? "float3" : "float", uniform.name);
    }
    for (const Sampler& sampler : bindings.samplers) {
        groups << sampler.group;
        properties[sampler.group] +=
            QString("        [NoScaleOffset] %1 (\"%1\", 2D) = \"white\" {}\n").arg(sampler.name);
        textures += QString("        TEXTURE2D(%1); SAMPLER(sampler%1);\n").arg(sampler.name);
    }
    groups.removeDuplicates();
    QString listed;
    for (const QString& group : groups) {
        listed += group.isEmpty() ? group : QString("        [Header(%1)]\n").arg(QString(group).replace('_', ' '));
        listed += properties[group];
    }
    const QString uniforms = "        CBUFFER_START(UnityPerMaterial)\n" + values + "        CBUFFER_END\n" + textures;
    return {file, {{"properties", listed}, {"uniforms", uniforms}}, bindings};
}

QString definesOf(const std::vector<std::pair<const char*, bool>>& switches) {
    QString lines;
    for (const auto& [name, isOn] : switches) {
        lines += isOn ? QString("        #define %1\n").arg(name) : QString();
    }
    return lines;
}

QString indented(const QString& code, int depth) {
    static const QRegularExpression lineStart("^(?=.)", QRegularExpression::MultilineOption);
    return QString(code).replace(lineStart, QString(depth, ' '));
}

} // namespace celsmith::unity
