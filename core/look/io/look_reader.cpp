#include "core/base/files.h"
#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/io/look_file.h"
#include "core/look/io/look_format.h"
#include "core/look/io/migration.h"
#include "core/look/layout.h"
#include "core/motion/humanoid.h"
#include "core/nodes/value_json.h"

#include <algorithm>

namespace celsmith {
namespace {

/// Thrown only within this file, to leave the many levels of a document at the first fault.
struct Fault {
    QString place;
    QString cause;
};

template <typename T>
T require(Result<T> result, const QString& place) {
    if (!result) {
        throw Fault{place, result.error().message};
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

void check(bool holds, const QString& place, const QString& cause) {
    if (!holds) {
        throw Fault{place, cause};
    }
}

QString text(const Json& json, const QString& place) {
    check(json.is_string(), place, "expected text in quotes");
    return json.get<QString>();
}

template <typename T>
T valueOf(const Port& port, const Json& json, const QString& place) {
    return std::get<T>(require(valueFromJson(port, json, {}), place));
}

void forEachIn(const Json& json, const char* key, const auto& read) {
    const Json entries = json.value(key, Json::object());
    check(entries.is_object(), key, "expected an object in braces");
    for (const auto& [name, value] : entries.items()) {
        read(QString::fromStdString(name), value, QString(key) + '.' + QString::fromStdString(name).simplified());
    }
}

QStringList texts(const Json& json, const char* key, const QString& place) {
    QStringList list;
    for (const Json& item : json.value(key, Json::array())) {
        list << text(item, place);
    }
    return list;
}

QPoint readPair(const Json& json, const QString& place) {
    check(json.is_array() && json.size() == 2, place, "expected two numbers");
    const Port coordinate{.range = {-1e7, 1e7}};
    return {qRound(valueOf<double>(coordinate, json[0], place)), qRound(valueOf<double>(coordinate, json[1], place))};
}

Camera readCamera(const Json& json, const QString& place) {
    require(checkKeys(json, {"eye", "target", "fov", "ortho"}, {"eye", "target"}), place);
    const Port point{.type = PortType::Vector, .range = {-1e12, 1e12}};
    Camera camera{valueOf<glm::dvec3>(point, json["eye"], place + ".eye"),
                  valueOf<glm::dvec3>(point, json["target"], place + ".target")};
    camera.fov = valueOf<double>({.range = {1, 170}}, json.value("fov", Json(camera.fov)), place + ".fov");
    camera.orthoHeight = valueOf<double>({.range = {0, 1e12}}, json.value("ortho", Json(0)), place + ".ortho");
    check(camera.eye != camera.target, place, "the eye and the target are the same point");
    return camera;
}

Node readNode(const QString& id, const Json& json, const QDir& folder, const QMap<QString, Color>& palette = {}) {
    const QString place = "nodes." + id.left(80).simplified();
    require(checkNodeId(id), place);
    require(checkKeys(json, {"type", "in", "bypass", "follows", "overrides", "values", "wires"}, {"type"}), place);
    const QString typeId = text(json["type"], place + ".type");
    check((id == "import") == (typeId == "import"), place, "\"import\" is kept for the settings of the model");
    if (!nodeCatalog().contains(typeId)) {
        throw Fault{place + ".type", unknownName(typeId, nodeCatalog().ids())};
    }
    Node node = Node::make(id, typeId, text(json.value("in", Json("")), place + ".in"));
    node.bypassed = valueOf<bool>({.type = PortType::Switch}, json.value("bypass", Json(false)), place + ".bypass");
    node.follows = text(json.value("follows", Json("")), place + ".follows");
    node.overrides = texts(json, "overrides", place + ".overrides");
    const Json values = json.value("values", Json::object());
    require(checkKeys(values, node.type->valueIds()), place + ".values");
    for (const auto& [key, value] : values.items()) {
        const Port& port = *node.type->input(QString::fromStdString(key));
        if (port.type == PortType::Color && value.is_string() && value.get<QString>().startsWith('@')) {
            const QString swatch = node.swatches[port.id] = value.get<QString>().mid(1);
            if (!palette.contains(swatch)) {
                throw Fault{place + ".values." + port.id, "the palette colour " + unknownName(swatch, palette.keys())};
            }
            node.values[port.id] = palette[swatch];
        } else {
            node.values[port.id] = require(valueFromJson(port, value, folder), place + ".values." + port.id);
        }
    }
    return node;
}

void readWires(Look& look, const Node& node, const Json& json) {
    check(json.is_object(), "nodes." + node.id + ".wires", "expected an object in braces");
    for (const auto& [key, sources] : json.items()) {
        const Socket input{node.id, QString::fromStdString(key)};
        const QString place = "nodes." + node.id + ".wires." + input.port.simplified();
        const Port* port = node.type->input(input.port);
        check(!sources.is_array() || sources.size() < 2 || !port || port->takesMany, place,
              "this input takes one wire");
        for (const Json& source : sources.is_array() ? sources : Json::array({sources})) {
            const QString name = text(source, place);
            require(connect(look, {{name.section('.', 0, 0), name.section('.', 1)}, input}), place);
        }
    }
}

void checkCanvases(const Look& look) {
    const auto rootsOf = [&](const QString& material) {
        return std::ranges::count_if(look.nodes,
                                     [&](const Node& node) { return node.type->isRoot && node.material == material; });
    };
    const auto countOf = [&](const QString& typeId) {
        return std::ranges::count_if(look.nodes, [&](const Node& node) { return node.is(typeId); });
    };
    for (const Node& node : look.nodes) {
        const QString place = "nodes." + node.id;
        const Node* home = look.find(node.material);
        if (node.type->inMaterial) {
            check(home && home->isMaterial(), place + ".in", "expected the name of a material node");
        } else {
            check(node.material.isEmpty(), place + ".in", "a " + node.type->id + " node cannot be inside a material");
        }
        check(!node.isMaterial() || rootsOf(node.id) == 1, place, "a material needs exactly one surface node in it");
    }
    const QString needed = look.kind == LookKind::Look || look.kind == LookKind::Screen ? "output"
                           : look.kind == LookKind::Rig                                 ? "rig"
                                                                                        : "material";
    check(countOf(needed) == 1, "nodes",
          QString("a %1 needs exactly one %2 node").arg(lookKindNames()[int(look.kind)], needed));
}

void readLayout(Look& look, const Json& json) {
    check(json.is_object(), "layout", "expected an object in braces");
    if (json.size() < look.nodes.size()) {
        arrangeLook(look);
    }
    for (const auto& [key, position] : json.items()) {
        const QPoint at = readPair(position, "layout." + QString::fromStdString(key).simplified());
        // A position left behind by a node that was deleted by hand holds nothing of value.
        if (Node* node = look.find(QString::fromStdString(key))) {
            node->position = at;
        }
    }
}

const QStringList& modelKeys() {
    static const QStringList keys{"model", "import",      "textures",     "blend_shapes", "clip",
                                  "time",  "hidden",      "motion",       "bones",        "bone_turns",
                                  "shown", "model_scene", "model_variant"};
    return keys;
}

void readModelSettings(ModelSetup& setup, const Json& json, const QDir& folder) {
    if (json.contains("model")) {
        setup.model = pathFromJson(text(json["model"], "model"), folder);
    }
    setup.setup = readNode("import", {{"type", "import"}, {"values", json.value("import", Json::object())}}, folder);

    forEachIn(json, "textures", [&](const QString& name, const Json& path, const QString& place) {
        setup.importOptions.relinks[name] = pathFromJson(text(path, place), folder);
    });
    forEachIn(json, "blend_shapes", [&](const QString& name, const Json& weight, const QString& place) {
        setup.blendShapes[name] = valueOf<double>({.range = blendShapeRange}, weight, place);
    });
    setup.motion = pathFromJson(text(json.value("motion", Json("")), "motion"), folder);
    forEachIn(json, "bones", [&](const QString& bone, const Json& object, const QString& place) {
        if (humanBoneIndex(bone) < 0) {
            throw Fault{place, unknownName(bone, humanBones() | std::views::transform(&HumanBone::name) |
                                                     std::ranges::to<QStringList>())};
        }
        setup.bones[bone] = text(object, place);
    });
    forEachIn(json, "bone_turns", [&](const QString& object, const Json& degrees, const QString& place) {
        setup.boneTurns[object] = valueOf<glm::dvec3>({.type = PortType::Vector, .range = {-360, 360}}, degrees, place);
    });
    setup.clip = text(json.value("clip", Json("")), "clip");
    setup.time = valueOf<double>({.range = {0, 1e6}}, json.value("time", Json(0)), "time");
    setup.hiddenObjects = texts(json, "hidden", "hidden");
    setup.shownObjects = texts(json, "shown", "shown");
    setup.importOptions.scene = text(json.value("model_scene", Json("")), "model_scene");
    setup.importOptions.materialVariant = text(json.value("model_variant", Json("")), "model_variant");
}

void readOtherModels(Look& look, const Json& json, const QDir& folder) {
    forEachIn(json, "models", [&](const QString& name, const Json& settings, const QString& place) {
        check(look.otherModels.size() + 1 < mostModels, "models", QString("a shot holds at most %1").arg(mostModels));
        require(checkNodeId(name), place);
        require(checkKeys(settings, modelKeys(), {"model"}), place);
        try {
            readModelSettings(look.otherModels.emplace_back(), settings, folder);
        } catch (const Fault& fault) {
            throw Fault{place + '.' + fault.place, fault.cause};
        }
        look.otherModels.back().setName(name);
    });
}

void readGraph(Look& look, const Json& json, const QDir& folder) {
    forEachIn(json, "palette", [&](const QString& name, const Json& color, const QString& place) {
        check(!name.isEmpty(), place, "a palette colour needs a name");
        look.palette[name] = valueOf<Color>({.type = PortType::Color}, color, place);
    });
    const Json& nodes = json["nodes"];
    check(nodes.is_object(), "nodes", "expected an object in braces");
    check(nodes.size() <= mostNodes, "nodes", QString("a look holds at most %1 nodes").arg(mostNodes));
    check(!nodes.contains("import"), "nodes.import", "that name is kept for the settings of the model");
    for (const auto& [id, node] : nodes.items()) {
        look.nodes.push_back(readNode(QString::fromStdString(id), node, folder, look.palette));
    }
    checkCanvases(look);
    for (const Node& node : look.nodes) {
        check(node.follows.isEmpty() || leaderOf(look, node), "nodes." + node.id + ".follows",
              "expected the name of another " + node.type->id + " node");
        readWires(look, node, nodes[node.id.toStdString()].value("wires", Json::object()));
    }
    readLayout(look, json.value("layout", Json::object()));
    for (const Json& frame : json.value("frames", Json::array())) {
        require(checkKeys(frame, {"in", "note", "place", "size"}, {"place", "size"}), "frames");
        const QPoint size = readPair(frame["size"], "frames.size");
        look.frames.push_back({text(frame.value("in", Json("")), "frames.in"),
                               text(frame.value("note", Json("")), "frames.note"),
                               {readPair(frame["place"], "frames.place"), QSize(size.x(), size.y())}});
    }
}

void readSnapshots(Look& look, const Json& json, const QDir& folder) {
    forEachIn(json, "snapshots", [&](const QString& name, const Json& graph, const QString& place) {
        check(look.snapshots.size() < mostSnapshots, "snapshots",
              QString("a look holds at most %1").arg(mostSnapshots));
        require(checkKeys(graph, {"palette", "nodes", "layout", "frames"}, {"nodes"}), place);
        Look then;
        try {
            readGraph(then, graph, folder);
        } catch (const Fault& fault) {
            throw Fault{place + '.' + fault.place, fault.cause};
        }
        look.snapshots.push_back({name, std::make_shared<const Look>(std::move(then))});
    });
}

Look readLook(const Json& json, const QDir& folder) {
    check(json.is_object() && json.value("format", Json()) == lookFormatName, "format",
          QString("this is not a Celsmith look, which starts with \"format\": \"%1\"").arg(lookFormatName));
    const auto version = valueOf<double>({.range = {1, 1e6}, .step = 1}, json.value("version", Json()), "version");
    check(version <= lookFormatVersion, "version",
          QString("%1 was saved by a newer Celsmith; this one reads up to %2").arg(version).arg(lookFormatVersion));
    const QStringList keys{"format",    "version",   "kind",    "description", "tags",   "models", "camera",
                           "bookmarks", "reference", "palette", "nodes",       "layout", "frames", "snapshots"};
    require(checkKeys(json, keys + modelKeys(), {"nodes"}), "top level");

    Look look;
    const Port kind{.type = PortType::Choice, .choices = lookKindNames()};
    look.kind = LookKind(kind.choices.indexOf(valueOf<QString>(kind, json.value("kind", Json("look")), "kind")));
    look.description = text(json.value("description", Json("")), "description");
    readModelSettings(look, json, folder);
    readOtherModels(look, json, folder);
    if (json.contains("camera")) {
        look.camera = readCamera(json["camera"], "camera");
    }
    look.tags = texts(json, "tags", "tags");
    forEachIn(json, "bookmarks", [&](const QString& name, const Json& camera, const QString& place) {
        look.bookmarks[name] = readCamera(camera, place);
    });
    look.reference = pathFromJson(text(json.value("reference", Json("")), "reference"), folder);
    readGraph(look, json, folder);
    readSnapshots(look, json, folder);
    migrateLook(look, int(version));
    return look;
}

} // namespace

Result<Look> parseLook(const QString& text, const QDir& folder) {
    try {
        return parseJson(text).transform([&](const Json& json) { return readLook(json, folder); });
    } catch (const Fault& fault) {
        return failure(fault.place + ": " + fault.cause);
    }
}

Result<Look> loadLook(const QString& path) {
    const auto inFile = [&](const Error& cause) { return Error(path + ": " + cause.message); };
    if (QDir::match({"*.glb", "*.gltf", "*.vrm", "*.fbx", "*.pmx", "*.obj"}, QFileInfo(path).fileName())) {
        return failure(inFile("this is a model, and not a look"));
    }
    return readText(path, largestLookFile).and_then([&](const QString& text) {
        return checkNotLfsPointer(text.left(64).toUtf8())
            .and_then([&] { return parseLook(text, folderOfLook(path)); })
            .transform_error(inFile);
    });
}

} // namespace celsmith
