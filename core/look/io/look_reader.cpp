#include "core/base/files.h"
#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/io/graph_reader.h"
#include "core/look/io/look_file.h"
#include "core/look/io/look_format.h"
#include "core/look/io/migration.h"
#include "core/motion/humanoid.h"

#include <algorithm>

namespace celsmith {
namespace {

using namespace reading;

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

const QStringList& modelKeys() {
    static const QStringList keys{"model", "import",      "textures",     "blend_shapes", "clip",
                                  "time",  "hidden",      "motion",       "bones",        "bone_turns",
                                  "shown", "model_scene", "model_variant"};
    return keys;
}

void readModelSettings(ModelSetup& setup, const Json& json, const QDir& folder) {
    if (json.contains("model")) {
        setup.model = resolvedPath(text(json["model"], "model"), folder);
    }
    setup.setup = readNode("import", {{"type", "import"}, {"values", json.value("import", Json::object())}}, folder);

    forEachIn(json, "textures", [&](const QString& name, const Json& path, const QString& place) {
        setup.importOptions.relinks[name] = resolvedPath(text(path, place), folder);
    });
    forEachIn(json, "blend_shapes", [&](const QString& name, const Json& weight, const QString& place) {
        setup.blendShapes[name] = valueOf<double>({.range = blendShapeRange}, weight, place);
    });
    setup.motion = resolvedPath(text(json.value("motion", Json("")), "motion"), folder);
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
        readWithin(place, [&] { readModelSettings(look.otherModels.emplace_back(), settings, folder); });
        look.otherModels.back().setName(name);
    });
}

void readSnapshots(Look& look, const Json& json, const QDir& folder) {
    forEachIn(json, "snapshots", [&](const QString& name, const Json& graph, const QString& place) {
        check(look.snapshots.size() < mostSnapshots, "snapshots",
              QString("a look holds at most %1").arg(mostSnapshots));
        require(checkKeys(graph, graphKeys(), {"nodes"}), place);
        Look then;
        readWithin(place, [&] { readGraph(then, graph, folder); });
        look.snapshots.push_back({name, std::make_shared<const Look>(std::move(then))});
    });
}

Look readLook(const Json& json, const QDir& folder) {
    check(json.is_object() && json.value("format", Json()) == lookFormatName, "format",
          QString("this is not a Celsmith look, which starts with \"format\": \"%1\"").arg(lookFormatName));
    const auto version = valueOf<double>({.range = {1, 1e6}, .step = 1}, json.value("version", Json()), "version");
    check(version <= lookFormatVersion, "version",
          QString("%1 was saved by a newer Celsmith; this one reads up to %2").arg(version).arg(lookFormatVersion));
    const QStringList keys{"format", "version", "kind",      "description", "tags",
                           "models", "camera",  "bookmarks", "reference",   "snapshots"};
    require(checkKeys(json, keys + graphKeys() + modelKeys(), {"nodes"}), "top level");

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
    look.reference = resolvedPath(text(json.value("reference", Json("")), "reference"), folder);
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
