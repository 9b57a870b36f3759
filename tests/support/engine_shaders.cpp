#include "tests/support/engine_shaders.h"

#include "core/base/json.h"
#include "core/base/template.h"
#include "tests/support/hlsl.h"
#include "tests/support/test.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

QString standIn(const char* file) {
    return QString::fromUtf8(bytesOf(QString(CELSMITH_SOURCE "/tests/engines/hlsl/") + file));
}

/// glslang's support for a struct's methods is incomplete, so they become plain functions over copies of its fields.
std::pair<QString, QString> withoutMethods(const QString& code) {
    static const QRegularExpression parts(R"((.*)(struct \w+ \{\n)((?:\w+ \w+;\n)*)(.*)\n\};\n(.*))",
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression field(R"((\w+ \w+;\n))");
    static const QRegularExpression call(R"(\b(?:cel|chain)\.(\w+\())");
    const auto match = parts.match(code);
    return {match.captured(1) + match.captured(2) + match.captured(3) + "float none;\n};\n" +
                match.captured(3).replace(field, "static \\1") + match.captured(4),
            match.captured(5).replace(call, "\\1")};
}

/// Materials of one shape recur from look to look.
Result<> compileOnce(const QString& source, const QString& stage, const QString& entry) {
    static QSet<QString> passed;
    return passed.contains(entry + source)
               ? Result<>()
               : compileHlsl(source, stage, entry).transform([&](const QByteArray&) { passed << entry + source; });
}

} // namespace

Result<int> compileUnrealCode(const Export& made) {
    const Json look = must(parseJson(QString::fromUtf8(made.files["look.json"])));
    int count = 0;
    for (const Json& material : look["materials"]) {
        for (const char* stage : {"pixel", "offset"}) {
            if (!material.contains(stage)) {
                continue;
            }
            QString textures;
            QString values;
            for (const auto& [name, about] : material[stage]["inputs"].items()) {
                const QString id = QString::fromStdString(name);
                if (about["type"] == "texture") {
                    textures += QString("Texture2D %1;\nSamplerState %1Sampler;\n").arg(id);
                } else {
                    values += QString("%1 %2 = 1;\n").arg(about["type"] == "vector" ? "float3" : "float", id);
                }
            }
            const QString file = material[stage]["file"];
            const auto [functions, body] = withoutMethods(QString::fromUtf8(made.files[file]));
            const QString source = Template{"custom_expression.hlsl", standIn("custom_expression.hlsl")}.fill(
                {{"inputs", textures},
                 {"struct", functions},
                 {"code", values + body},
                 {"type", material["kind"] == "screen" || stage == QString("offset") ? "float3" : "float4"}});
            if (const auto done = compileOnce(source, "frag", "main"); !done) {
                return failure(file + ": " + done.error().message);
            }
            ++count;
        }
    }
    return count;
}

} // namespace celsmith
