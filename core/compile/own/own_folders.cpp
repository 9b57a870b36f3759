#include "core/compile/own/own_folders.h"

#include "core/base/files.h"
#include "core/compile/own/own_descriptor.h"
#include "core/compile/own/own_functions.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/printer.h"
#include "core/look/io/interface_json.h"
#include "core/look/presets/library.h"

#include <QDirListing>
#include <QRegularExpression>

namespace celsmith {
namespace {

constexpr qint64 largestOwnFile = 1 << 20;

QString functionsPathOf(const QString& descriptorPath) {
    return descriptorPath.chopped(ownNodeSuffix.size()) + ".glsl";
}

Result<QString> readOwnFile(const QString& path) {
    // Reading a pipe or a device would never end.
    if (!QFileInfo(path).isFile()) {
        return failure(path + ": is missing");
    }
    return readText(path, largestOwnFile);
}

void renameFunctions(NodeType& type, const QString& suffix) {
    std::ranges::for_each(type.functions, [&](QString& name) { name += suffix; });
    std::ranges::for_each(type.outputs, [&](Port& port) { port.function += suffix; });
    std::ranges::for_each(type.lookups, [&](Lookup& lookup) { lookup.at += suffix; });
    std::ranges::for_each(type.passes, [&](NodePass& pass) { pass.function += suffix; });
}

Result<const NodeType*> readOwnNode(const QString& typeId, const QString& path) {
    static const QRegularExpression form(R"(\A[a-z](_?[a-z0-9]){0,23}\z)");
    if (!ownNodeName(typeId).contains(form)) {
        return failure(path + ": a node's name is up to 24 small letters and digits, with single \"_\" between them");
    }
    const auto descriptor = readOwnFile(path);
    const auto source = readOwnFile(functionsPathOf(path));
    if (!descriptor || !source) {
        return failure(descriptor ? source.error() : descriptor.error());
    }
    return parseOwnFunctions(functionsPathOf(path), *source).and_then([&](const QMap<QString, Function>& functions) {
        return readOwnDescriptor(typeId, path, *descriptor, functions).transform([&](NodeType type) {
            // From the code as it is printed, so that a comment or another system's line ends change no export.
            QString code;
            for (const Function& function : withSafeNames(functions, {})) {
                code += Printer::glsl().print(function);
            }
            const QString suffix = '_' + fingerprint(code.toUtf8()).left(10);
            addShadingFunctions(withSafeNames(functions, suffix));
            renameFunctions(type, suffix);
            return keptType(type, suffix + QString::fromStdString(parseJson(*descriptor)->dump()));
        });
    });
}

/// Where two folders have one node, it must be the same in both.
Result<const NodeType*> readOwnNode(const QString& typeId, const QStringList& paths) {
    auto first = readOwnNode(typeId, paths.first());
    for (const QString& path : first ? paths.mid(1) : QStringList()) {
        if (auto other = readOwnNode(typeId, path); !other || *other != *first) {
            return other ? failure(QString("%1: another node has this name: %2. Rename or remove one")
                                       .arg(path, paths.first()))
                         : other;
        }
    }
    return first;
}

/// As the input `size` of `soft_rim` would with the input `rim_size` of `soft`.
bool shareAShaderName(const NodeType& shorter, const NodeType& longer) {
    if (!longer.id.startsWith(shorter.id + '_')) {
        return false;
    }
    const QString rest = longer.id.mid(shorter.id.size() + 1) + '_';
    return std::ranges::any_of(shaderNamesOf(shorter) + QStringList("stop"), [&](const QString& name) {
        return QString(name + '_').startsWith(rest) || rest.startsWith(name + '_');
    });
}

} // namespace

QStringList ownNodeFolders() {
    QStringList folders{userPresetFolder(), studioPresetFolder()};
    folders.removeAll(QString());
    std::ranges::transform(folders, folders.begin(), QDir::cleanPath);
    return folders;
}

OwnNodes readOwnNodes(const QStringList& folders, const OwnNodes& earlier) {
    OwnNodes found{.paths = folders};
    QMap<QString, QStringList> descriptors;
    for (const QString& folder : folders) {
        for (const auto& entry : QDirListing(folder, QDirListing::IteratorFlag::Recursive)) {
            if (const QString path = entry.filePath(); entry.isDir()) {
                found.paths << path;
            } else if (path.endsWith(ownNodeSuffix)) {
                descriptors[ownTypePrefix + entry.fileName().chopped(ownNodeSuffix.size())] << path;
                found.paths << path << functionsPathOf(path);
            }
        }
    }
    found.paths.sort();
    for (const auto& [id, paths] : descriptors.asKeyValueRange()) {
        paths.sort();
        auto type = readOwnNode(id, paths);
        for (const NodeType* other : std::as_const(found.types)) {
            if (type && shareAShaderName(*other, **type)) {
                type = failure(QString("%1: its names in a shader could be taken for those of the node %2. Rename one")
                                   .arg(paths.first(), ownNodeName(other->id)));
            }
        }
        if (!type) {
            found.faults[id] = type.error().message;
        }
        if (const NodeType* usable = type.value_or(earlier.types.value(id))) {
            found.types[id] = usable;
        }
    }
    return found;
}

} // namespace celsmith
