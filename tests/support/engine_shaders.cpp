#include "tests/support/engine_shaders.h"

#include "core/json.h"
#include "core/text.h"
#include "tests/support/hlsl.h"
#include "tests/support/test.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

QString standIn(const char* file) {
    return QString::fromUtf8(bytesOf(QString(CELSMITH_SOURCE "/tests/engines/hlsl/") + file));
}

/// Materials of one shape recur from look to look.
Result<> compileOnce(const QString& source, const QString& stage, const QString& entry) {
    static QSet<QString> passed;
    return passed.contains(entry + source)
               ? Result<>()
               : compileHlsl(source, stage, entry).transform([&](const QByteArray&) { passed << entry + source; });
}

} // namespace

Result<int> compileUnityShaders(const Export& made) {
    static const QRegularExpression engineHeader(R"("Packages/[^"]*")");
    static const QRegularExpression shared("HLSLINCLUDE(.*?)ENDHLSL", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression pass("HLSLPROGRAM(.*?)ENDHLSL", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression entry(R"(#pragma (vert|frag)\w+ (\w+))");
    writeScratch("urp.hlsl", standIn("urp.hlsl").toUtf8());
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        if (path.endsWith(".hlsl")) {
            writeScratch(path.section('/', -1),
                         QString::fromUtf8(bytes).replace(engineHeader, "\"urp.hlsl\"").toUtf8());
        }
    }
    int count = 0;
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        const QString text = path.endsWith(".shader") ? QString::fromUtf8(bytes) : QString();
        QSet<QString> seen;
        for (const auto& program : pass.globalMatch(text)) {
            const QString own = program.captured(1).remove(QRegularExpression("#pragma.*")).trimmed();
            for (const auto& point : entry.globalMatch(program.captured(1))) {
                if (!seen.contains(point.captured(2) + own)) {
                    seen << point.captured(2) + own;
                    if (const auto done =
                            compileOnce(shared.match(text).captured(1) + own, point.captured(1), point.captured(2));
                        !done) {
                        return failure(path + ": " + done.error());
                    }
                    ++count;
                }
            }
        }
    }
    return count;
}

Result<int> compileUnrealCode(const Export& made) {
    const Json look = must(parseJson(QString::fromUtf8(made.files["look.json"])));
    int count = 0;
    for (const Json& material : look["materials"]) {
        for (const char* stage : {"pixel", "offset"}) {
            if (!material.contains(stage)) {
                continue;
            }
            QString inputs;
            for (const auto& [name, about] : material[stage]["inputs"].items()) {
                inputs += QString(about["type"] == "texture"  ? "Texture2D %1;\nSamplerState %1Sampler;\n"
                                  : about["type"] == "vector" ? "float3 %1;\n"
                                                              : "float %1;\n")
                              .arg(QString::fromStdString(name));
            }
            const QString file = material[stage]["file"];
            // glslang cannot take a struct with functions inside a function, so it goes before the expression.
            const QString code = QString::fromUtf8(made.files[file]);
            const qsizetype structEnd = code.indexOf("\n};\n") + 4;
            const QString source = fillTemplate(
                standIn("custom_expression.hlsl"),
                {{"inputs", inputs},
                 {"struct", code.left(structEnd)},
                 {"code", code.mid(structEnd)},
                 {"type", material["kind"] == "screen" || stage == QString("offset") ? "float3" : "float4"}});
            if (const auto done = compileOnce(source, "frag", "main"); !done) {
                return failure(file + ": " + done.error());
            }
            ++count;
        }
    }
    return count;
}

} // namespace celsmith
