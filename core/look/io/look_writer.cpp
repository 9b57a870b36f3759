#include "core/base/files.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/carried_types.h"
#include "core/look/io/look_file.h"
#include "core/look/io/look_format.h"
#include "core/look/palette.h"
#include "core/look/variants/variant_graph.h"
#include "core/look/variants/variants.h"
#include "core/nodes/value_json.h"

namespace celsmith {
namespace {

Json nodeToJson(const Look& look, const Node& node, const QDir& folder) {
    Json json{{"type", node.type->id}};
    if (!node.material.isEmpty()) {
        json["in"] = node.material;
    }
    if (node.bypassed) {
        json["bypass"] = true;
    }
    if (leaderOf(look, node)) {
        json["follows"] = node.follows;
        json["overrides"] = std::vector(node.overrides.begin(), node.overrides.end());
    }
    Json wires;
    for (const Port& port : node.type->inputs) {
        const std::string key = port.id.toStdString();
        if (port.holdsValue()) {
            const QString swatch = swatchOf(look, node, port.id);
            json["values"][key] =
                swatch.isEmpty() ? valueToJson(port, node.values[port.id], folder) : Json(QString('@' + swatch));
        }
        for (const Socket& source : look.sources({node.id, port.id})) {
            if (port.takesMany) {
                wires[key].push_back(source.text());
            } else {
                wires[key] = source.text();
            }
        }
    }
    if (!wires.empty()) {
        json["wires"] = wires;
    }
    return json;
}

Json cameraToJson(const Camera& camera) {
    return {{"eye", vectorToJson(camera.eye)},
            {"target", vectorToJson(camera.target)},
            {"fov", numberToJson(camera.fov)},
            {"ortho", numberToJson(camera.orthoHeight)}};
}

void addModel(Json& json, const Look& look, const ModelSetup& model, const QDir& folder) {
    if (model.model) {
        json["model"] = storedPath(*model.model, folder);
    }
    if (look.kind == LookKind::Look) {
        json["import"] = nodeToJson(look, model.setup, folder)["values"];
    }
    for (const auto& [key, choice] : {std::pair("model_scene", model.importOptions.scene),
                                      {"model_variant", model.importOptions.materialVariant}}) {
        if (!choice.isEmpty()) {
            json[key] = choice;
        }
    }
    for (const auto& [name, path] : model.importOptions.relinks.asKeyValueRange()) {
        json["textures"][name.toStdString()] = storedPath(path, folder);
    }
    for (const auto& [name, weight] : model.blendShapes.asKeyValueRange()) {
        json["blend_shapes"][name.toStdString()] = numberToJson(weight);
    }
    if (!model.clip.isEmpty()) {
        json["clip"] = model.clip;
    }
    if (!model.clip.isEmpty() || model.time != 0) {
        json["time"] = numberToJson(model.time);
    }
    if (!model.motion.isEmpty()) {
        json["motion"] = storedPath(model.motion, folder);
    }
    for (const auto& [bone, object] : model.bones.asKeyValueRange()) {
        json["bones"][bone.toStdString()] = object;
    }
    for (const auto& [object, degrees] : model.boneTurns.asKeyValueRange()) {
        json["bone_turns"][object.toStdString()] = vectorToJson(degrees);
    }
    for (const QString& name : model.hiddenObjects) {
        json["hidden"].push_back(name);
    }
    for (const QString& name : model.shownObjects) {
        json["shown"].push_back(name);
    }
}

Json variantToJson(const Look& base, const Variant& kept, const QDir& folder) {
    // This leaves out what it says of nodes that the base no longer has.
    Look shown;
    takeGraph(shown, base);
    applyVariant(shown, kept);
    const Variant variant = variantBetween(base, shown, kept);
    Json json = Json::object();
    for (const auto& [name, color] : variant.palette.asKeyValueRange()) {
        json["palette"][name.toStdString()] = color.hex();
    }
    for (const auto& [id, overrides] : variant.overrides.asKeyValueRange()) {
        if (overrides.bypassed) {
            json["set"][id.toStdString() + ".bypass"] = *overrides.bypassed;
        }
        for (const auto& [port, value] : overrides.values.asKeyValueRange()) {
            json["set"][Socket{id, port}.text().toStdString()] =
                valueToJson(*overrides.type->input(port), value, folder);
        }
    }
    for (const QString& id : variant.removedNodes) {
        json["remove"].push_back(id);
    }
    for (const Node& node : variant.addedNodes) {
        (json["nodes"][node.id.toStdString()] = nodeToJson(shown, node, folder)).erase("wires");
        json["layout"][node.id.toStdString()] = {node.position.x(), node.position.y()};
    }
    for (const auto& [key, wires] : {std::pair("unwire", variant.removedWires), {"wire", variant.addedWires}}) {
        for (const Wire& wire : wires) {
            json[key].push_back(QString(wire.from.text() + " > " + wire.to.text()));
        }
    }
    return json;
}

void addGraph(Json& json, const Look& shown, const QDir& folder) {
    Look look = withBaseShown(shown);
    removeUnusedGroups(look);
    // A file has one description of each type.
    fitToOwnNodes(look);
    for (const auto& [name, color] : look.palette.asKeyValueRange()) {
        json["palette"][name.toStdString()] = color.hex();
    }
    addCarriedTypes(json, look);
    Json nodes = Json::object();
    Json layout = Json::object();
    for (const Node& node : look.nodes) {
        nodes[node.id.toStdString()] = nodeToJson(look, node, folder);
        layout[node.id.toStdString()] = {node.position.x(), node.position.y()};
    }
    json["nodes"] = std::move(nodes);
    json["layout"] = std::move(layout);
    for (const auto& [material, note, rect] : look.frames) {
        json["frames"].push_back({{"in", material},
                                  {"note", note},
                                  {"place", {rect.x(), rect.y()}},
                                  {"size", {rect.width(), rect.height()}}});
    }
    if (look.baseName != defaultBaseName) {
        json["base_name"] = look.baseName;
    }
    for (const Variant& variant : look.variants) {
        json["variants"][variant.name.toStdString()] = variantToJson(look, variant, folder);
    }
    if (shown.shownVariant) {
        json["variant"] = shown.shownVariant->name;
    }
}

} // namespace

QByteArray printLook(const Look& look, const QDir& folder) {
    Json json{{"format", lookFormatName}, {"version", lookFormatVersion}, {"kind", lookKindNames()[int(look.kind)]}};
    if (!look.description.isEmpty()) {
        json["description"] = look.description;
    }
    for (const QString& tag : look.tags) {
        json["tags"].push_back(tag);
    }
    addModel(json, look, look, folder);
    for (const ModelSetup& other : look.otherModels) {
        addModel(json["models"][other.name().toStdString()], look, other, folder);
    }
    if (look.camera) {
        json["camera"] = cameraToJson(*look.camera);
    }
    for (const auto& [name, camera] : look.bookmarks.asKeyValueRange()) {
        json["bookmarks"][name.toStdString()] = cameraToJson(camera);
    }
    if (!look.reference.isEmpty()) {
        json["reference"] = storedPath(look.reference, folder);
    }
    addGraph(json, look, folder);
    for (const Snapshot& snapshot : look.snapshots) {
        addGraph(json["snapshots"][snapshot.name.toStdString()], *snapshot.look, folder);
    }
    return printJson(json);
}

QDir folderOfLook(const QString& path) {
    const QFileInfo file(path);
    return file.isSymLink() && file.exists() ? QFileInfo(file.canonicalFilePath()).dir() : file.absoluteDir();
}

Result<> saveLook(const Look& look, const QString& path) {
    const QByteArray text = printLook(look, folderOfLook(path));
    return text.size() <= largestLookFile ? writeAtomically(path, text)
                                          : failure(path + ": would be too large to open again; delete some snapshots");
}

} // namespace celsmith
