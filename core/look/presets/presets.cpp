#include "core/look/presets/presets.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/look/layout.h"
#include "core/look/parts.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/look/variants/variants.h"
#include "core/scene/anatomy.h"

#include <algorithm>

namespace celsmith {
namespace {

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

/// From a rig's Background or Ground. The look keeps its own picture behind, and the size or the lack of its ground.
/// A Sky takes the place of a plain background, and stays under later rigs, since it follows their light.
void takeSurroundings(Look& look, const Node& ofRig) {
    const bool isSky = ofRig.gives(PortType::Background);
    if (!isSky && !ofRig.gives(PortType::Ground)) {
        return;
    }
    const Socket input{look.root()->id, ofRig.type->outputs.front().id};
    if (isSky && look.sources(input).empty()) {
        setBackground(look, {});
    }
    for (const Socket& source : look.sources(input)) {
        Node& own = *look.find(source.node);
        if (!ofRig.is("background") && isSky && own.values.value("file", QString()) == Value(QString())) {
            own.type = ofRig.type;
            own.values = ofRig.values;
            own.swatches.clear();
        }
        if (own.type != ofRig.type) {
            continue;
        }
        for (const Port& port : ofRig.type->inputs) {
            if (port.type == PortType::Color || port.id == "gradient") {
                own.swatches.remove(port.id);
                own.set(port.id, ofRig.value(port.id));
            }
        }
    }
}

void applyRig(Look& look, const Look& preset) {
    const Socket input{look.root()->id, "rig"};
    Look source = preset;
    const QString rig = firstOfType(preset, "rig").id;
    const Socket holder{addNode(source, "output"), "rig"};
    source.wires.push_back({{rig, "rig"}, holder});
    replaceBranch(look, input, source, holder);
    for (const Node& node : preset.nodes) {
        takeSurroundings(look, node);
    }
}

/// What a material is for: its role, or else what its name says.
QString purposeOf(const Node& material) {
    const auto& role = material.get<QString>("role");
    const QStringList& roles = roleNames();
    const QString stem = material.id.section('_', 0, 0);
    return role != roles.front() ? role : roles.contains(stem) ? stem : roles[int(roleNamed(material.id))];
}

/// The material of `look` that takes over from one of another look; or null.
const Node* successorOf(const Node& material, const Look& look) {
    const QString purpose = purposeOf(material);
    const auto materials = look.materials();
    const auto found = std::ranges::find_if(materials, [&](const Node* it) {
        return purpose != "none"
                   ? it->get<QString>("role") == purpose
                   : it->id == material.id || (it->get<bool>("catch_all") && material.get<bool>("catch_all"));
    });
    return found == materials.end() ? nullptr : *found;
}

/// Whether a material that shades `part` does so only as the catch-all, by its role, or through the model material
/// that an object shares with others. Without the model, an object may hold any material.
bool shadesWithoutNaming(const Node& material, const Part& part) {
    const auto mayName = [&](const Part& it) {
        const bool isWider = !part.object.isEmpty() && it.object.isEmpty() && !it.isFine();
        return !isWider && (it.material == part.material || it.material.isEmpty() || part.material.isEmpty());
    };
    return material.get<bool>("catch_all") || std::ranges::none_of(material.get<Parts>("parts"), mayName);
}

} // namespace

void applyLookKeepingParts(Look& look, const Look& preset, const Scene& scene) {
    const Look before = withBaseShown(look);
    const Look imported = importedLook(scene);
    applyPreset(look, withBaseShown(preset), {});
    const auto cameWithItsModel = [](const Node& node) {
        return node.isMaterial() && !node.get<Parts>("within").empty();
    };
    const auto keep = [&](const Node& material) -> Node& {
        const QString id = copyNodes(before, {material.id}, look, {})[material.id];
        look.wires.push_back({{id, "material"}, {look.root()->id, "materials"}});
        arrangeCanvas(look, {});
        return *look.find(id);
    };
    for (const Node* material : before.materials()) {
        if (cameWithItsModel(*material)) {
            continue;
        }
        const auto materials = look.materials();
        const auto catchAll =
            std::ranges::find_if(materials, [](const Node* it) { return it->get<bool>("catch_all"); });
        const Node* successor = successorOf(*material, look);
        if (const Node* taker = successor ? successor : catchAll != materials.end() ? *catchAll : nullptr) {
            carryMarks(look, QString(taker->id), before, material->id);
        }
    }
    for (const Node& material : before.nodes) {
        Parts parts = material.isMaterial() && !cameWithItsModel(material) ? material.get<Parts>("parts") : Parts();
        // What the imported look assigns is not the artist's word.
        if (const Node* made = imported.find(material.id); made && made->isMaterial()) {
            std::erase_if(parts,
                          [&](const Part& part) { return std::ranges::contains(made->get<Parts>("parts"), part); });
        }
        if (parts.empty()) {
            continue;
        }
        if (const Node* successor = successorOf(material, look)) {
            std::ranges::for_each(parts, [&, id = successor->id](const Part& part) { assignPart(look, part, id); });
            continue;
        }
        Node& kept = keep(material);
        kept.bypassed = true;
        kept.values.insert({{"catch_all", false}, {"parts", parts}});
    }
    std::ranges::for_each(before.nodes | std::views::filter(cameWithItsModel), keep);
    look = withVariantShown(look, shownVariantName(preset));
}

void applyPreset(Look& look, const Look& preset, const QString& material) {
    const Look before = isOfSurface(preset.kind) ? look : Look();
    switch (preset.kind) {
    case LookKind::Look:
        look.description = preset.description;
        takeGraph(look, preset);
        look.baseName = preset.baseName;
        look.variants = preset.variants;
        look.shownVariant = preset.shownVariant;
        look.problems = preset.problems;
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
    case LookKind::Group:
        applyGroupPreset(look, preset, material);
        break;
    }
    carryMarks(look, material, before, material);
}

void applyThroughout(Look& look, const Look& preset, const Scene* scene) {
    if (preset.kind == LookKind::Look) {
        const Scene empty;
        applyLookKeepingParts(look, preset, scene ? *scene : empty);
        return;
    }
    QStringList materials;
    std::ranges::transform(look.materials(), std::back_inserter(materials), &Node::id);
    for (const QString& material : isOfSurface(preset) ? materials : QStringList(QString())) {
        applyPreset(look, preset, material);
    }
}

Result<Look> extractPreset(const Look& look, LookKind kind, const QString& material) {
    Look preset{.kind = kind};
    if (kind == LookKind::Look) {
        applyPreset(preset, look, {});
        preset.description.clear();
    } else if (kind == LookKind::Rig) {
        const QString output = look.root()->id;
        const QStringList rig = branchAt(look, {output, "rig"});
        if (rig.isEmpty()) {
            return failure("no rig is wired to the output");
        }
        copyNodes(look, rig + branchAt(look, {output, "background"}) + branchAt(look, {output, "ground"}), preset, {});
    } else if (kind == LookKind::Screen) {
        if (look.screenChain().empty()) {
            return failure("no screen node is wired to the output");
        }
        replaceBranch(preset, {addNode(preset, "output"), "image"}, look, {look.root()->id, "image"});
    } else if (!look.find(material)) {
        return failure("select a material first");
    } else if (kind == LookKind::Material) {
        preset.nodes.push_back(Node::makeMaterial(material));
        replaceGraph(preset, material, look, material);
    } else {
        preset.nodes.push_back(Node::makeMaterial(material));
        addNode(preset, "surface", material);
        replaceBranch(preset, hullOf(preset, material), look, hullOf(look, material));
    }
    return preset;
}

QString addMaterialLike(Look& look, const QString& name, const QString& like) {
    const bool hasModel = !like.isEmpty() && look.root(like);
    const Look source = hasModel ? look : builtInPreset(LookKind::Material, "two-tone");
    QString id = freeNodeId(look, name);
    Node material = Node::makeMaterial(id);
    material.position = placeForNewNode(look, {});
    look.nodes.push_back(material);
    replaceGraph(look, id, source, hasModel ? like : firstOfType(source, "material").id);
    look.wires.push_back({{id, "material"}, {look.root()->id, "materials"}});
    return id;
}

QString applyToPart(Look& look, const Look& preset, const QString& name, const Part& part,
                    const QString& presentMaterial) {
    QString material = presentMaterial;
    if (material.isEmpty() || shadesWithoutNaming(*look.find(material), part)) {
        material = addMaterialLike(look, name, presentMaterial);
        assignPart(look, part, material);
    }
    applyPreset(look, preset, material);
    return material;
}

} // namespace celsmith
