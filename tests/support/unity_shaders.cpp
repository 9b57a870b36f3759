#include "tests/support/unity_shaders.h"

#include "tests/support/hlsl.h"
#include "tests/support/test.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

/// Gives the text of them all.
QString writeUnityIncludes(const Export& made) {
    static const QRegularExpression engineHeader(R"("Packages/[^"]*")");
    writeScratch("urp.hlsl", bytesOf(CELSMITH_SOURCE "/tests/engines/hlsl/urp.hlsl"));
    QString all;
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        if (path.endsWith(".hlsl")) {
            const QString text = QString::fromUtf8(bytes).replace(engineHeader, "\"urp.hlsl\"");
            writeScratch(path.section('/', -1), text.toUtf8());
            all += text;
        }
    }
    return all;
}

/// As `#define`s: each of URP's light loops for a pass with lights; else none, and all that the pass declares.
QStringList unityKeywordSets(const QString& pass) {
    static const QRegularExpression keyword(R"(#pragma multi_compile\w* _ (\w+))");
    QStringList sets{""};
    if (pass.contains("LightKeywords.hlsl")) {
        sets << "#define _ADDITIONAL_LIGHTS\n#define _LIGHT_LAYERS\n"
             << "#define _FORWARD_PLUS\n"
             << "#define _CLUSTER_LIGHT_LOOP\n";
    } else if (const auto found = keyword.match(pass); found.hasMatch()) {
        sets << "#define " + found.captured(1) + '\n';
    }
    return sets;
}

} // namespace

Result<int> compileUnityShaders(const Export& made) {
    constexpr auto acrossLines = QRegularExpression::DotMatchesEverythingOption;
    static const QRegularExpression sharedCode("HLSLINCLUDE(.*?)ENDHLSL", acrossLines);
    static const QRegularExpression passCode("HLSLPROGRAM(.*?)ENDHLSL", acrossLines);
    static const QRegularExpression entryPoint(R"(#pragma (vert|frag)\w+ (\w+))");
    static const QRegularExpression forUnityAlone("#(pragma|include_with_pragmas).*");
    // The compiler checks every function, whichever is the entry. So it is enough to compile each text once, and each
    // entry point once under each set of keywords. Both recur from look to look.
    static QSet<std::pair<size_t, QString>> passed;
    const size_t includes = qHash(writeUnityIncludes(made));
    int count = 0;
    for (const QString& path : made.files.keys().filter(QRegularExpression("\\.shader$"))) {
        const QString text = QString::fromUtf8(made.files[path]);
        for (const auto& pass : passCode.globalMatch(text)) {
            const QString code = sharedCode.match(text).captured(1) + pass.captured(1).remove(forUnityAlone).trimmed();
            for (const auto& entry : entryPoint.globalMatch(pass.captured(1))) {
                ++count;
                for (const QString& keywords : unityKeywordSets(pass.captured(1))) {
                    const std::pair use(includes, keywords + entry.captured(2));
                    if (passed.contains(use) && passed.contains({includes, code})) {
                        continue;
                    }
                    if (const auto done = compileHlsl(keywords + code, entry.captured(1), entry.captured(2)); !done) {
                        return failure(path + ": " + done.error().message);
                    }
                    passed << use << std::pair(includes, code);
                }
            }
        }
    }
    return count;
}

} // namespace celsmith
