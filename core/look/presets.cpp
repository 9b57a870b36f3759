#include "core/look/presets.h"

#include "core/look/editing.h"
#include "core/look/layout.h"
#include "core/look/look_file.h"
#include "core/text.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

namespace celsmith {
namespace {

std::pair<LookKind, QString> libraryOrder(const Preset& preset) {
    return {preset.contents.kind, preset.name.toLower()};
}

const Node& firstOfType(const Look& look, const QString& typeId) {
    return *std::ranges::find_if(look.nodes, [&](const Node& node) { return node.is(typeId); });
}

QStringList nodesIn(const Look& look, const QString& material) {
    QStringList ids;
    for (const Node& node : look.nodes) {
        if (node.material == material) {
            ids << node.id;
        }
    }
    return ids;
}

/// Everything that feeds `input`.
QStringList branchAt(const Look& look, const Socket& input) {
    QStringList ids;
    for (const Socket& source : look.sources(input)) {
        ids += look.upstream(source.node);
    }
    ids.removeDuplicates();
    return ids;
}

/// Puts what feeds `from` in the place of what feeds `to`. Nodes that serve something else as well stay.
void replaceBranch(Look& look, const Socket& to, const Look& source, const Socket& from) {
    const QString material = look.find(to.node)->material;
    QStringList old = branchAt(look, to);
    unwire(look, to);
    const QStringList stillUsed = look.upstream(look.root(material)->id);
    old.removeIf([&](const QString& id) { return stillUsed.contains(id); });
    removeNodes(look, old);
    const auto copies = copyNodes(source, branchAt(source, from), look, material);
    for (const Socket& socket : source.sources(from)) {
        look.wires.push_back({{copies[socket.node], socket.port}, to});
    }
    arrangeCanvas(look, material);
}

Socket hullOf(const Look& look, const QString& material) {
    return {look.root(material)->id, "hull"};
}

void replaceGraph(Look& look, const QString& material, const Look& source, const QString& sourceMaterial) {
    const QStringList old = nodesIn(look, material);
    std::erase_if(look.nodes, [&](const Node& node) { return node.material == material; });
    std::erase_if(look.wires, [&](const Wire& wire) { return old.contains(wire.to.node); });
    copyNodes(source, nodesIn(source, sourceMaterial), look, material);
}

/// A material preset that says nothing of hull or lines leaves the material's outline as it is.
void applyMaterial(Look& look, const Look& preset, const QString& material) {
    const Look before = look;
    const QString source = firstOfType(preset, "material").id;
    replaceGraph(look, material, preset, source);
    if (preset.sources(hullOf(preset, source)).empty() && preset.sources({preset.root(source)->id, "lines"}).empty()) {
        replaceBranch(look, hullOf(look, material), before, hullOf(before, material));
    }
}

void applyRig(Look& look, const Look& preset) {
    const Socket input{look.root()->id, "rig"};
    Look source = preset;
    const QString rig = firstOfType(preset, "rig").id;
    const Socket holder{addNode(source, "output"), "rig"};
    source.wires.push_back({{rig, "rig"}, holder});
    replaceBranch(look, input, source, holder);
}

} // namespace

std::vector<Preset> presetsIn(const QString& folder, QStringList& faults) {
    std::vector<Preset> presets;
    QDirIterator files(folder, {QString('*') + lookFileSuffix}, QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        const QFileInfo file = files.nextFileInfo();
        if (auto contents = loadLook(file.filePath())) {
            presets.push_back(
                {file.fileName().chopped(qsizetype(qstrlen(lookFileSuffix))), file.filePath(), *contents});
        } else {
            faults << contents.error();
        }
    }
    std::ranges::sort(presets, {}, libraryOrder);
    return presets;
}

const std::vector<Preset>& builtInPresets() {
    static const auto presets = [] {
        QStringList faults;
        auto found = presetsIn(":/resources/presets", faults);
        if (!faults.isEmpty()) {
            qFatal("%s", qPrintable(faults.join('\n')));
        }
        // The materials of the anime look are presets too.
        const Look anime = std::ranges::find(found, "anime", &Preset::name)->contents;
        for (const Node* material : anime.materials()) {
            Look preset = *extractPreset(anime, LookKind::Material, material->id);
            preset.description = QString("The %1 of the anime look.").arg(material->id);
            found.push_back({material->id, ":/", preset});
        }
        std::ranges::sort(found, {}, libraryOrder);
        return found;
    }();
    return presets;
}

const Look& builtInPreset(LookKind kind, const char* name) {
    for (const Preset& preset : builtInPresets()) {
        if (preset.contents.kind == kind && preset.name == name) {
            return preset.contents;
        }
    }
    qFatal("No built-in preset is called %s", name);
}

QString userPresetFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/presets";
}

QString userPresetPath(LookKind kind, const QString& name) {
    static const QRegularExpression unsafe(R"([\x00-\x1f/\\:*?"<>|]|^\.+)");
    return QString("%1/%2s/%3%4")
        .arg(userPresetFolder(), lookKindNames()[int(kind)], name.trimmed().left(60).replace(unsafe, "_"),
             lookFileSuffix);
}

bool isPresetName(const QString& nameOrPath) {
    return !QFileInfo(nameOrPath).isFile() && !nameOrPath.contains('.') && !nameOrPath.contains('/');
}

Result<Look> findLook(const QString& nameOrPath) {
    QStringList names;
    for (const Preset& preset : builtInPresets()) {
        if (preset.contents.kind == LookKind::Look) {
            if (preset.name == nameOrPath) {
                return preset.contents;
            }
            names << preset.name;
        }
    }
    if (isPresetName(nameOrPath)) {
        return failure("the look " + unknownName(nameOrPath, names));
    }
    return loadLook(nameOrPath).and_then([&](Look look) -> Result<Look> {
        if (look.kind != LookKind::Look) {
            return failure(QString("%1: kind: this is a %2 preset, not a whole look")
                               .arg(nameOrPath, lookKindNames()[int(look.kind)]));
        }
        return look;
    });
}

void applyPreset(Look& look, const Look& preset, const QString& material) {
    switch (preset.kind) {
    case LookKind::Look:
        look.description = preset.description;
        look.nodes = preset.nodes;
        look.wires = preset.wires;
        break;
    case LookKind::Material:
        applyMaterial(look, preset, material);
        break;
    case LookKind::Rig:
        applyRig(look, preset);
        break;
    case LookKind::Screen:
        replaceBranch(look, {look.root()->id, "image"}, preset, {preset.root()->id, "image"});
        break;
    case LookKind::Outline:
        replaceBranch(look, hullOf(look, material), preset, hullOf(preset, firstOfType(preset, "material").id));
        break;
    }
}

Result<Look> extractPreset(const Look& look, LookKind kind, const QString& material) {
    Look preset{.kind = kind};
    if (kind == LookKind::Look) {
        applyPreset(preset, look, {});
    } else if (kind == LookKind::Rig) {
        const QStringList rig = branchAt(look, {look.root()->id, "rig"});
        if (rig.isEmpty()) {
            return failure("no rig is wired to the output");
        }
        copyNodes(look, rig, preset, {});
    } else if (kind == LookKind::Screen) {
        if (look.screenChain().empty()) {
            return failure("no screen node is wired to the output");
        }
        replaceBranch(preset, {addNode(preset, "output"), "image"}, look, {look.root()->id, "image"});
    } else if (!look.find(material)) {
        return failure("select a material first");
    } else if (kind == LookKind::Material) {
        preset.nodes.push_back(Node::make(material, "material"));
        replaceGraph(preset, material, look, material);
    } else {
        preset.nodes.push_back(Node::make(material, "material"));
        addNode(preset, "surface", material);
        replaceBranch(preset, hullOf(preset, material), look, hullOf(look, material));
    }
    return preset;
}

QString addMaterialLike(Look& look, const QString& name, const QString& like) {
    const bool hasModel = !like.isEmpty() && look.root(like);
    const Look source = hasModel ? look : builtInPreset(LookKind::Material, "two-tone");
    QString id = freeNodeId(look, name);
    Node material = Node::make(id, "material");
    material.position = look.root()->position - QPoint(nodeColumnWidth, 0);
    for (const Node& node : look.nodes) {
        if (node.material.isEmpty() && std::abs(node.position.x() - material.position.x()) < nodeWidth) {
            material.position.setY(std::max(material.position.y(), node.position.y() + heightOf(look, node)));
        }
    }
    look.nodes.push_back(material);
    replaceGraph(look, id, source, hasModel ? like : firstOfType(source, "material").id);
    look.wires.push_back({{id, "material"}, {look.root()->id, "materials"}});
    return id;
}

Look asImported(const Look& look) {
    Look imported = look;
    unwire(imported, {look.root()->id, "materials"});
    unwire(imported, {look.root()->id, "image"});
    return imported;
}

} // namespace celsmith
