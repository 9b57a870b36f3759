#pragma once

#include <QStringList>

#include <vector>

namespace celsmith {

/// A portable function from shaders/nodes or shaders/lib.
struct ShadingFunction {
    struct Argument {
        QString type;
        QString name;
    };

    QString name;
    QString returnType;
    std::vector<Argument> arguments;
    QString source; ///< With the comment above it.
    QStringList calls;
};

QStringList shadingFunctionNames();

/// `name` must exist.
const ShadingFunction& shadingFunction(const QString& name);

/// Every function that `code` calls, however indirectly, each before its callers.
QStringList functionNamesCalledBy(const QString& code);
/// Their source.
QString functionsCalledBy(const QString& code);

} // namespace celsmith
