#include "core/compile/hlsl.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

const QMap<QString, QString>& spellings() {
    static const QMap<QString, QString> words{{"vec2", "float2"},
                                              {"vec3", "float3"},
                                              {"vec4", "float4"},
                                              {"ivec2", "int2"},
                                              {"ivec4", "int4"},
                                              {"mix", "lerp"},
                                              {"fract", "frac"},
                                              {"sampler2D", "Texture2D"},
                                              {"texture", "sampleMap"},
                                              {"textureLod", "sampleMapLod"},
                                              // Reserved in HLSL.
                                              {"point", "point_"},
                                              {"line", "line_"},
                                              {"linear", "linear_"},
                                              {"sample", "sample_"},
                                              {"vector", "vector_"}};
    return words;
}

/// The bracket that closes the one at `open`, if there is no comma directly between them; or else -1.
qsizetype endOfOnlyArgument(const QString& code, qsizetype open) {
    int depth = 0;
    for (qsizetype i = open; i < code.size() && (depth != 1 || code[i] != ','); ++i) {
        depth += int(code[i] == '(') - int(code[i] == ')');
        if (depth == 0) {
            return i;
        }
    }
    return -1;
}

} // namespace

QString toHlsl(const QString& code, const QMap<QString, QString>& renames) {
    static const QRegularExpression token(R"(//[^\n]*|\b[A-Za-z_]\w*)");
    static const QRegularExpression vectorType("^i?vec[234]$");
    QString printed;
    qsizetype copied = 0;
    for (auto match = token.match(code); match.hasMatch(); match = token.match(code, copied)) {
        const QString word = match.captured();
        const QString spelt = renames.value(word, spellings().value(word, word));
        printed += code.mid(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        // An HLSL constructor needs every component, where a cast spreads one.
        const bool constructs = code.mid(copied, 1) == "(" && word.contains(vectorType);
        if (const qsizetype end = constructs ? endOfOnlyArgument(code, copied) : -1; end >= 0) {
            printed += '(' + ('(' + spelt + ')') + toHlsl(code.mid(copied, end + 1 - copied), renames) + ')';
            copied = end + 1;
        } else {
            printed += spelt;
        }
    }
    return printed + code.mid(copied);
}

} // namespace celsmith
