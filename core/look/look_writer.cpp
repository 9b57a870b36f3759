#include "core/files.h"
#include "core/look/look_file.h"
#include "core/look/look_format.h"
#include "core/look/value_json.h"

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
    Json wires;
    for (const Port& port : node.type->inputs) {
        const std::string key = port.id.toStdString();
        if (port.holdsValue()) {
            json["values"][key] = valueToJson(port, node.values[port.id], folder);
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

} // namespace

QByteArray printLook(const Look& look, const QDir& folder) {
    Json json{{"format", lookFormatName}, {"version", lookFormatVersion}, {"kind", lookKindNames()[int(look.kind)]}};
    if (!look.description.isEmpty()) {
        json["description"] = look.description;
    }
    if (look.model) {
        json["model"] = pathToJson(*look.model, folder);
    }
    if (look.kind == LookKind::Look) {
        json["import"] = nodeToJson(look, look.setup, folder)["values"];
    }
    for (const auto& [name, path] : look.relinks.asKeyValueRange()) {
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
    if (look.camera) {
        json["camera"] = {{"eye", vectorToJson(look.camera->eye)},
                          {"target", vectorToJson(look.camera->target)},
                          {"fov", numberToJson(look.camera->fov)},
                          {"ortho", numberToJson(look.camera->orthoHeight)}};
    }
    Json nodes = Json::object();
    Json layout = Json::object();
    for (const Node& node : look.nodes) {
        nodes[node.id.toStdString()] = nodeToJson(look, node, folder);
        layout[node.id.toStdString()] = {node.position.x(), node.position.y()};
    }
    json["nodes"] = std::move(nodes);
    json["layout"] = std::move(layout);
    return printJson(json);
}

Result<> saveLook(const Look& look, const QString& path) {
    return writeAtomically(path, printLook(look, QFileInfo(path).absoluteDir()));
}

} // namespace celsmith
