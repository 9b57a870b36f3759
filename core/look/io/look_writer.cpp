#include "core/base/files.h"
#include "core/look/edit/overrides.h"
#include "core/look/io/look_file.h"
#include "core/look/io/look_format.h"
#include "core/look/palette.h"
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

void addGraph(Json& json, const Look& look, const QDir& folder) {
    for (const auto& [name, color] : look.palette.asKeyValueRange()) {
        json["palette"][name.toStdString()] = color.hex();
    }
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
    if (look.model) {
        json["model"] = pathToJson(*look.model, folder);
    }
    if (look.kind == LookKind::Look) {
        json["import"] = nodeToJson(look, look.setup, folder)["values"];
    }
    for (const auto& [key, choice] :
         {std::pair("model_scene", look.importOptions.scene), {"model_variant", look.importOptions.materialVariant}}) {
        if (!choice.isEmpty()) {
            json[key] = choice;
        }
    }
    for (const auto& [name, path] : look.importOptions.relinks.asKeyValueRange()) {
        json["textures"][name.toStdString()] = pathToJson(path, folder);
    }
    for (const auto& [name, weight] : look.blendShapes.asKeyValueRange()) {
        json["blend_shapes"][name.toStdString()] = numberToJson(weight);
    }
    if (!look.clip.isEmpty()) {
        json["clip"] = look.clip;
        json["time"] = numberToJson(look.time);
    }
    for (const QString& name : look.hiddenObjects) {
        json["hidden"].push_back(name);
    }
    for (const QString& name : look.shownObjects) {
        json["shown"].push_back(name);
    }
    if (look.camera) {
        json["camera"] = cameraToJson(*look.camera);
    }
    for (const auto& [name, camera] : look.bookmarks.asKeyValueRange()) {
        json["bookmarks"][name.toStdString()] = cameraToJson(camera);
    }
    if (!look.reference.isEmpty()) {
        json["reference"] = pathToJson(look.reference, folder);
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
