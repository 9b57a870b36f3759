#include "core/compile/portable/functions.h"

#include "core/base/files.h"
#include "core/compile/portable/parser.h"

#include <QDir>
#include <QMutex>

#include <map>

namespace celsmith {
namespace {

struct AddedFunctions {
    QMutex mutex;
    std::map<QString, Function> byName;
};

AddedFunctions& addedFunctions() {
    static AddedFunctions added;
    return added;
}

void addWithCallees(const QString& name, std::vector<const Function*>& listed) {
    if (const Function& function = shadingFunction(name); !std::ranges::contains(listed, &function)) {
        for (const QString& callee : function.calls) {
            addWithCallees(callee, listed);
        }
        listed.push_back(&function);
    }
}

void addChannelsRead(const Expression& expression, const QString& name, QString& channels) {
    using enum Expression::Kind;
    if (expression.kind == Name && expression.text == name) {
        channels += "rgba";
    }
    for (size_t i = 0; i < expression.operands.size(); ++i) {
        const Expression& operand = *expression.operands[i];
        const bool isTheVector = operand.kind == Name && operand.text == name;
        if (isTheVector && expression.kind == Swizzle) {
            for (const QChar letter : expression.text) {
                channels += "rgba"[componentOf(letter)];
            }
        } else if (isTheVector && expression.kind == Call) {
            const Function& callee = shadingFunction(expression.text);
            channels += channelsRead(callee, callee.parameters[i].name);
        } else {
            addChannelsRead(operand, name, channels);
        }
    }
}

} // namespace

const QMap<QString, Function>& shadingFunctions() {
    static const auto functions = [] {
        QMap<QString, QString> files;
        for (const QString folder : {"shaders/lib/", "shaders/nodes/"}) {
            for (const QString& file : QDir(":/" + folder).entryList()) {
                files[folder + file] = builtInText(folder + file);
            }
        }
        return orAbort(parseFunctions(files));
    }();
    return functions;
}

const Function& shadingFunction(const QString& name) {
    if (const auto found = shadingFunctions().constFind(name); found != shadingFunctions().constEnd()) {
        return *found;
    }
    const QMutexLocker lock(&addedFunctions().mutex);
    const auto added = addedFunctions().byName.find(name);
    if (added == addedFunctions().byName.end()) {
        qFatal("No shading function is called %s", qPrintable(name));
    }
    return added->second;
}

void addShadingFunctions(const QList<Function>& functions) {
    const QMutexLocker lock(&addedFunctions().mutex);
    for (const Function& function : functions) {
        addedFunctions().byName.try_emplace(function.name, function);
    }
}

std::vector<const Function*> withCallees(const QSet<QString>& names) {
    QStringList sorted = names.values();
    sorted.sort();
    std::vector<const Function*> listed;
    for (const QString& name : sorted) {
        addWithCallees(name, listed);
    }
    return listed;
}

QString channelsRead(const Function& function, const QString& parameter) {
    QString channels;
    forEachTerm(function.body, [&](const Term& term) { addChannelsRead(*term, parameter, channels); });
    return QString("rgba").removeIf([&](QChar letter) { return !channels.contains(letter); });
}

} // namespace celsmith
