#include "core/compile/functions.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace celsmith {
namespace {

using Library = QMap<QString, ShadingFunction>;

QStringList calledIn(const QString& code, const Library& library) {
    const QSet<QString> words = identifiersIn(code);
    QStringList names = library.keys();
    names.removeIf([&](const QString& name) { return !words.contains(name); });
    return names;
}

Library readLibrary() {
    // A function runs from its comment to the first brace that closes at the margin.
    static const QRegularExpression definition(R"(^(?://.*\n)*(\w+) (\w+)\(([^)]*)\) \{\n(?s:.*?)^\}\n)",
                                               QRegularExpression::MultilineOption);
    Library library;
    for (const QString folder : {"shaders/lib/", "shaders/nodes/"}) {
        for (const QString& file : QDir(":/" + folder).entryList()) {
            for (const auto& match : definition.globalMatch(builtInText(folder + file).remove('\r'))) {
                ShadingFunction function{match.captured(2), match.captured(1), {}, match.captured()};
                for (const QString& argument : match.captured(3).split(',', Qt::SkipEmptyParts)) {
                    const QStringList words = argument.simplified().split(' ');
                    function.arguments.push_back({words.first(), words.last()});
                }
                library.insert(function.name, function);
            }
        }
    }
    for (ShadingFunction& function : library) {
        function.calls = calledIn(function.source, library);
    }
    return library;
}

const Library& library() {
    static const Library functions = readLibrary();
    return functions;
}

void addWithCallees(const QString& name, QSet<QString>& seen, QStringList& names) {
    if (!seen.contains(name)) {
        seen.insert(name);
        for (const QString& callee : shadingFunction(name).calls) {
            addWithCallees(callee, seen, names);
        }
        names << name;
    }
}

} // namespace

const ShadingFunction& shadingFunction(const QString& name) {
    const auto found = library().constFind(name);
    if (found == library().constEnd()) {
        qFatal("No shading function is called %s", qPrintable(name));
    }
    return *found;
}

QStringList functionNamesCalledBy(const QString& code) {
    QSet<QString> seen;
    QStringList names;
    for (const QString& name : calledIn(code, library())) {
        addWithCallees(name, seen, names);
    }
    return names;
}

QString functionsCalledBy(const QString& code) {
    QStringList sources;
    for (const QString& name : functionNamesCalledBy(code)) {
        sources << shadingFunction(name).source;
    }
    return sources.join('\n');
}

QStringList shadingFunctionNames() {
    return library().keys();
}

} // namespace celsmith
