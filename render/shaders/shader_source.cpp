#include "render/shaders/shader_source.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/functions.h"
#include "render/shaders/uniforms.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

QString withIncludes(const QString& file) {
    static const QRegularExpression include(R"re(^#include "(.+)")re");
    QStringList lines = builtInText("shaders/passes/" + file).split('\n');
    for (QString& line : lines) {
        if (const auto match = include.match(line); match.hasMatch()) {
            line = withIncludes(match.captured(1));
        }
    }
    return lines.join('\n');
}

/// Each uniform takes one vec4 of an array, which has the same layout on every backend.
QString uniformDeclarations(const std::vector<Uniform>& uniforms) {
    // OpenGL links two stages only if a block that both declare is the same in each.
    if (uniforms.empty()) {
        return {};
    }

    QString text = QString("layout(std140, binding = %1) uniform Parameters { vec4 values[%2]; } parameters;\n")
                       .arg(int(ParameterBinding))
                       .arg(std::max<size_t>(uniforms.size(), 2));
    for (size_t i = 0; i < uniforms.size(); ++i) {
        text += uniforms[i].definedAs(QString("parameters.values[%1]").arg(i));
    }
    return text;
}

} // namespace

QString passSource(const QString& file, const Program& program, const Bindings& bindings, int firstSampler) {
    QMap<QString, QString> parts = program.results;
    QString declarations;
    for (const QString& result : parts.keys()) {
        declarations += "#define HAS_" + result.toUpper() + '\n';
    }
    parts["surface"] = program.print(Phase::Surface);
    parts["each_light"] = program.print(Phase::Light, 8);
    parts["resolve"] = program.print(Phase::Resolve);
    const QString body = fillTemplate(withIncludes(file), parts);

    declarations += uniformDeclarations(bindings.uniforms);
    for (const Sampler& sampler : bindings.samplers) {
        declarations += QString("layout(binding = %1) uniform sampler2D %2;\n").arg(firstSampler++).arg(sampler.name);
    }
    return fillTemplate(body, {{"declarations", functionsCalledBy(body) + declarations}});
}

} // namespace celsmith
