#include "core/look/io/schema.h"

#include "core/look/groups/groups.h"
#include "core/look/io/interface_json.h"
#include "core/look/io/look_format.h"
#include "core/look/look.h"
#include "core/nodes/value_json.h"

namespace celsmith {
namespace {

Json objectOf(const Json& properties, const std::vector<std::string>& required = {}) {
    return {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
}

Json listOf(const Json& item, size_t fewest, size_t most) {
    return {{"type", "array"}, {"items", item}, {"minItems", fewest}, {"maxItems", most}};
}

Json mapOf(const Json& value) {
    return {{"type", "object"}, {"additionalProperties", value}};
}

Json numberIn(glm::dvec2 range) {
    return {{"type", "number"}, {"minimum", numberToJson(range.x)}, {"maximum", numberToJson(range.y)}};
}

Json typed(const char* type) {
    return {{"type", type}};
}

Json arrayOf(const Json& item) {
    return {{"type", "array"}, {"items", item}};
}

Json schemaOf(const Port& port) {
    const Json color{{"type", "string"}, {"pattern", "^#?([0-9a-fA-F]{3}){1,2}$"}};
    switch (port.type) {
    case PortType::Number:
        return numberIn(port.range);
    case PortType::Switch:
        return typed("boolean");
    case PortType::Color:
        return {{"type", "string"}, {"pattern", "^(#?([0-9a-fA-F]{3}){1,2}|@.+)$"}};
    case PortType::Choice:
        return {{"enum", std::vector(port.choices.begin(), port.choices.end())}};
    case PortType::Vector:
        return listOf(numberIn(port.range), 3, 3);
    case PortType::Ramp:
        return listOf(objectOf({{"position", numberIn({0, 1})}, {"color", color}, {"soft", typed("boolean")}},
                               {"position", "color"}),
                      1, mostRampStops);
    case PortType::Bands:
        return listOf(
            objectOf({{"threshold", numberIn(bandRange)}, {"gain", numberIn(bandRange)}}, {"threshold", "gain"}),
            fewestBands, mostBands);
    case PortType::Strokes:
        return listOf(
            objectOf({{"effect", {{"enum", std::vector(strokeEffectNames().begin(), strokeEffectNames().end())}}},
                      {"model", typed("string")},
                      {"dabs", typed("string")}},
                     {"effect", "dabs"}),
            0, mostStrokes);
    case PortType::Keys: {
        const Json vector = listOf(typed("number"), 3, 3);
        return listOf(objectOf({{"to_light", vector},
                                {"place", vector},
                                {"to_tip", vector},
                                {"half_width", typed("number")},
                                {"model", typed("string")}},
                               {"to_light", "place", "to_tip", "half_width"}),
                      0, mostShapeKeys);
    }
    case PortType::Parts:
        return {{"type", "array"},
                {"items", objectOf({{"material", typed("string")},
                                    {"object", typed("string")},
                                    {"bone", typed("string")},
                                    {"piece", listOf(typed("number"), 3, 3)},
                                    {"uv", listOf(typed("number"), 4, 4)}})}};
    default:
        return typed("string");
    }
}

Json valuesOf(const NodeType& type) {
    Json values = Json::object();
    for (const QString& id : type.valueIds()) {
        const Port& port = *type.input(id);
        values[id.toStdString()] = schemaOf(port);
        values[id.toStdString()].update({{"default", valueToJson(port, port.initial, {})}, {"description", port.help}});
    }
    return objectOf(values);
}

Json schemaOf(const NodeType& type) {
    Json wires = Json::object();
    for (const Port& port : type.inputs) {
        // Within a group, a wire from its inputs may lead to any value.
        if (port.hasSocket || (fitsInGroup(type) && canBeShown(port))) {
            wires[port.id.toStdString()] = {{"type", Json::array({"string", "array"})}, {"items", typed("string")}};
        }
    }
    Json node = objectOf({{"type", {{"const", type.id}}},
                          {"in", typed("string")},
                          {"bypass", typed("boolean")},
                          {"follows", typed("string")},
                          {"overrides", arrayOf(typed("string"))},
                          {"values", valuesOf(type)},
                          {"wires", objectOf(wires)}},
                         {"type"});
    node["description"] = type.help;
    return node;
}

/// The file itself describes such a node's inputs, so no schema can.
Json schemaOfCarriedNode() {
    Json node = schemaOf(NodeType{.help = "A group, its inputs or its outputs, or a node of one's own."});
    node["properties"].update({{"type", {{"type", "string"}, {"pattern", "^(group:.+|group_(in|out)puts|own_.+)$"}}},
                               {"values", typed("object")},
                               {"wires", mapOf(typed("string"))}});
    return node;
}

Json schemaOfInterface() {
    const Json pair = listOf(typed("number"), 2, 2);
    const Json ports = listOf(objectOf({{"id", typed("string")},
                                        {"type", {{"enum", portTypeNames()}}},
                                        {"label", typed("string")},
                                        {"help", typed("string")},
                                        {"default", Json::object()},
                                        {"unit", typed("string")},
                                        {"range", pair},
                                        {"slider", pair},
                                        {"step", typed("number")},
                                        {"choices", arrayOf(typed("string"))},
                                        {"socket", typed("boolean")},
                                        {"on_node", typed("boolean")}},
                                       {"id", "type"}),
                              0, mostPorts);
    return objectOf({{"label", typed("string")},
                     {"canvas", {{"enum", Json::array({"material", "look"})}}},
                     {"help", typed("string")},
                     {"order", typed("integer")},
                     {"inputs", ports},
                     {"outputs", ports}},
                    {"canvas"});
}

} // namespace

Json lookSchema() {
    Json nodes;
    for (const NodeType& type : nodeCatalog()) {
        if (type.id != "import") {
            nodes.push_back(schemaOf(type));
        }
    }
    nodes.push_back(schemaOfCarriedNode());
    const Json point = listOf(typed("number"), 3, 3);
    const Json pair = listOf(typed("number"), 2, 2);
    const Json camera = objectOf(
        {{"eye", point}, {"target", point}, {"fov", typed("number")}, {"ortho", typed("number")}}, {"eye", "target"});
    const Json variant = objectOf({{"palette", mapOf(typed("string"))},
                                   {"set", typed("object")},
                                   {"remove", arrayOf(typed("string"))},
                                   {"nodes", mapOf({{"$ref", "#/definitions/node"}})},
                                   {"layout", mapOf(pair)},
                                   {"unwire", arrayOf(typed("string"))},
                                   {"wire", arrayOf(typed("string"))}});
    const Json graph{
        {"groups", mapOf({{"$ref", "#/definitions/interface"}})},
        {"own_nodes", mapOf({{"$ref", "#/definitions/interface"}})},
        {"base_name", typed("string")},
        {"variants", mapOf(variant)},
        {"variant", typed("string")},
        {"palette", mapOf(typed("string"))},
        {"nodes", mapOf({{"$ref", "#/definitions/node"}})},
        {"layout", mapOf(pair)},
        {"frames",
         arrayOf(objectOf({{"in", typed("string")}, {"note", typed("string")}, {"place", pair}, {"size", pair}},
                          {"place", "size"}))}};
    const Json model{{"model", typed("string")},
                     {"import", valuesOf(nodeType("import"))},
                     {"textures", mapOf(typed("string"))},
                     {"blend_shapes", mapOf(numberIn(blendShapeRange))},
                     {"motion", typed("string")},
                     {"bones", mapOf(typed("string"))},
                     {"bone_turns", mapOf(point)},
                     {"clip", typed("string")},
                     {"time", typed("number")},
                     {"hidden", arrayOf(typed("string"))},
                     {"shown", arrayOf(typed("string"))},
                     {"model_scene", typed("string")},
                     {"model_variant", typed("string")}};
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Celsmith look"}};
    schema.update(objectOf({{"format", {{"const", lookFormatName}}},
                            {"version", {{"type", "integer"}, {"minimum", 1}, {"maximum", lookFormatVersion}}},
                            {"kind", {{"enum", std::vector(lookKindNames().begin(), lookKindNames().end())}}},
                            {"description", typed("string")},
                            {"models", mapOf(objectOf(model, {"model"}))},
                            {"camera", camera},
                            {"tags", arrayOf(typed("string"))},
                            {"bookmarks", mapOf(camera)},
                            {"reference", typed("string")},
                            {"snapshots", mapOf(objectOf(graph, {"nodes"}))}},
                           {"format", "version", "nodes"}));
    schema["properties"].update(model);
    schema["properties"].update(graph);
    schema["definitions"]["node"]["oneOf"] = nodes;
    schema["definitions"]["interface"] = schemaOfInterface();
    return schema;
}

} // namespace celsmith
