#include "core/look/presets.h"

#include "core/look/editing.h"
#include "core/look/layout.h"
#include "core/look/look_file.h"
#include "core/look/parts.h"
#include "core/text.h"

#include <QDirIterator>
#include <QMutex>
#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

namespace celsmith {
namespace {

std::pair<LookKind, QString> libraryOrder(const Preset& preset) {
    return {preset.contents.kind, preset.name.toLower()};
}

QString builtInPath(LookKind kind, const QString& name) {
    return QString(":/resources/presets/%1s/%2").arg(lookKindNames()[int(kind)], presetFileName(name));
}

const Node& firstOfType(const Look& look, const QString& typeId) {
    return *std::ranges::find_if(look.nodes, [&](const Node& node) { return node.is(typeId); });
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
    std::erase_if(look.frames, [&](const Frame& frame) { return frame.material == material; });
    for (Node& node : look.nodes) {
        if (old.contains(node.follows)) {
            node.follows.clear();
            node.overrides.clear();
        }
    }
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
            preset.tags = {"anime", "character"};
            preset.description = QString("The %1 of the anime look.").arg(material->id);
            found.push_back({material->id, ":/", preset});
        }
        std::ranges::sort(found, {}, libraryOrder);
        return found;
    }();
    return presets;
}

const Look& builtInPreset(LookKind kind, const char* name) {
    // Most runs need only two or three, so each is read when it is first asked for.
    static QMutex mutex;
    static std::map<QString, Look> read;
    if (const QString path = builtInPath(kind, name); QFile::exists(path)) {
        const QMutexLocker lock(&mutex);
        return read.contains(path) ? read[path] : read[path] = loadLook(path).value();
    }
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

QString presetFileName(const QString& name) {
    static const QRegularExpression unsafe(R"([\x00-\x1f/\\:*?"<>|]|^\.+)");
    return name.trimmed().left(60).replace(unsafe, "_") + lookFileSuffix;
}

QString userPresetPath(LookKind kind, const QString& name) {
    return QString("%1/%2s/%3").arg(userPresetFolder(), lookKindNames()[int(kind)], presetFileName(name));
}

bool isPresetName(const QString& nameOrPath) {
    return !QFileInfo(nameOrPath).isFile() && !nameOrPath.contains('.') && !nameOrPath.contains('/');
}

Result<Look> findLook(const QString& nameOrPath) {
    if (QFile::exists(builtInPath(LookKind::Look, nameOrPath))) {
        return builtInPreset(LookKind::Look, qPrintable(nameOrPath));
    }
    if (isPresetName(nameOrPath)) {
        QStringList names;
        for (const Preset& preset : builtInPresets()) {
            if (preset.contents.kind == LookKind::Look) {
                names << preset.name;
            }
        }
        return failure("the look " + unknownName(nameOrPath, names));
    }
    return loadLook(nameOrPath).and_then([&](Look look) -> Result<Look> {
        if (look.kind != LookKind::Look) {
            return failure(QString("%1: kind: this is a preset of the kind \"%2\", not a whole look")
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
        look.palette = preset.palette;
        look.frames = preset.frames;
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
        preset.description.clear();
        preset.tags.clear();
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

Look lookShowing(const Look& preset) {

    Look look = builtInPreset(LookKind::Look, isOfSurface(preset.kind) ? "basic" : defaultLookName);
    const QString material = look.materials().front()->id;
    if (preset.kind == LookKind::Material) {
        applyPreset(look, builtInPreset(LookKind::Outline, "none"), material);
    }
    if (preset.kind != LookKind::Look && !isOfSurface(preset.kind)) {
        // Nothing lights a background, so a bright one would hide what a rig does.
        setBackground(look, {0x50, 0x54, 0x5c});
    }
    applyPreset(look, preset, material);
    return look;
}

void setExactTone(Look& look, const QString& material, bool isLit, Color color) {
    const auto tones = [&] {
        const QStringList used = look.upstream(look.root(material)->id);
        const auto found =
            std::ranges::find_if(used, [&](const QString& id) { return look.find(id)->is("exact_tones"); });
        return found == used.end() ? QString() : *found;
    };
    if (tones().isEmpty()) {
        applyPreset(look, builtInPreset(LookKind::Material, "exact-tones"), material);
        // The other tone starts as a likely partner.
        setNodeValue(look, {tones(), isLit ? "shade" : "color"},
                     Color::fromLinear(color.linear() * (isLit ? 0.45f : 2.2f)));
    }
    const Socket input{tones(), isLit ? "color" : "shade"};
    unwire(look, input);
    setNodeValue(look, input, color);
}

Look showingImage(const Look& look, const Scene& scene, const QString& path) {
    Look shown{.setup = look.setup};
    for (const SceneObject& object : scene.objects) {
        if (object.parent < 0) {
            shown.hiddenObjects << object.name;
        }
    }
    addNode(shown, "output");
    setBackground(shown, {0x1b, 0x1b, 0x1b});
    shown.find("background")->values.insert({{"file", path}, {"whole", true}});
    return shown;
}

Result<Look> findPreset(const QString& nameOrPath) {
    QMap<QString, const Preset*> byName;
    for (const Preset& preset : builtInPresets()) {
        byName[lookKindNames()[int(preset.contents.kind)] + '/' + preset.name] = &preset;
    }
    QStringList matches = byName.keys();
    matches.removeIf([&](const QString& name) { return name != nameOrPath && name.section('/', 1) != nameOrPath; });
    if (matches.size() > 1) {
        return failure(QString("\"%1\" could be %2").arg(nameOrPath, matches.join(" or ")));
    }
    if (!matches.isEmpty()) {
        return byName[matches.first()]->contents;
    }
    return nameOrPath.contains('.') ? loadLook(nameOrPath)
                                    : failure("the preset " + unknownName(nameOrPath, byName.keys()));
}

QString applyToPart(Look& look, const Look& preset, const QString& name, const Part& part,
                    const QString& presentMaterial) {
    QString material = presentMaterial;
    if (material.isEmpty() || look.find(material)->get<bool>("catch_all")) {
        material = addMaterialLike(look, name, presentMaterial);
        assignPart(look, part, material);
    }
    applyPreset(look, preset, material);
    return material;
}

Look withOnlyMaterial(Look look, const QString& material) {
    const QString output = look.root()->id;
    for (const char* input : {"materials", "ground", "image"}) {
        unwire(look, {output, input});
    }
    look.wires.push_back({{material, "material"}, {output, "materials"}});
    look.find(material)->bypassed = false;
    setNodeValue(look, {material, "catch_all"}, true);
    look.setup = Look().setup;
    look.hiddenObjects.clear();
    return look;
}

} // namespace celsmith
