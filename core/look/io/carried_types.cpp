#include "core/look/io/carried_types.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/guessed_interface.h"
#include "core/look/io/interface_json.h"
#include "core/look/io/reading.h"
#include "core/nodes/own_nodes.h"

namespace celsmith {

CarriedTypes readCarriedTypes(const Json& graph) {
    using namespace reading;
    CarriedTypes types;
    const auto read = [&](const QString& id, const Json& json, const QString& place) {
        check(types.size() < qsizetype(mostNodes), place, "there are too many");
        NodeType type;
        readWithin(place, [&] { type = readInterface(json); });
        type.id = id;
        return type;
    };
    forEachIn(graph, "groups", [&](const QString& name, const Json& json, const QString& place) {
        const NodeType* group = require(groupType(read(groupCanvas(name), json, place)), place);
        types[group->id] = group;
    });
    forEachIn(graph, "own_nodes", [&](const QString& id, const Json& json, const QString& place) {
        check(id.startsWith(ownTypePrefix) && checkNodeId(id), place, "expected a type such as own_stripes");
        types[id] = standInFor(read(id, json, place));
    });
    // A file typed by hand need not describe them.
    const OwnNodes installed = ownNodes();
    for (const QString& id : ownTypesNamedIn(graph)) {
        if (!types.contains(id)) {
            const NodeType* own = installed.types.value(id);
            types[id] = own ? own : standInFor(read(id, guessedInterface(graph, id, types), "own_nodes." + id));
        }
    }
    return types;
}

void addCarriedTypes(Json& graph, const Look& look) {
    CarriedTypes types;
    forEachNode(look, [&](const Node& node) { types[node.type->id] = node.type; });
    for (const NodeType* type : std::as_const(types)) {
        if (type->origin == Origin::Group) {
            (graph["groups"][canvasName(type->id).toStdString()] = interfaceToJson(*type)).erase("label");
        } else if (type->origin == Origin::Own || type->origin == Origin::Missing) {
            graph["own_nodes"][type->id.toStdString()] = interfaceToJson(*type);
        }
    }
}

CarriedTypes withInstalledTypes(CarriedTypes types) {
    const OwnNodes installed = ownNodes();
    for (const NodeType*& type : types) {
        type = installedInPlaceOf(*type, installed);
    }
    return types;
}

Result<const NodeType*> findNodeType(const QString& typeId, const QString& canvas, const CarriedTypes& types) {
    if (typeId == groupInputsId || typeId == groupOutputsId) {
        const NodeType* group = isGroupCanvas(canvas) ? types.value(canvas) : nullptr;
        if (!group) {
            return failure("it must be \"in\" one of the look's groups, as \"group:NAME\"");
        }
        return typeId == groupInputsId ? inputsTypeOf(*group) : outputsTypeOf(*group);
    }
    if (const NodeType* type = nodeCatalog().contains(typeId) ? &nodeCatalog()[typeId] : types.value(typeId)) {
        return type;
    }
    return failure(unknownName(typeId, types.keys() + nodeCatalog().ids()));
}

} // namespace celsmith
