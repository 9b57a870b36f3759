#include "app/job.h"
#include "core/base/json.h"

namespace celsmith {
namespace {

Json describe(const Scene& scene) {
    QStringList materials;
    for (const ModelMaterial& material : scene.materials) {
        materials << material.name;
    }
    materials.removeAll(QString());
    QStringList objects;
    for (const Instance& instance : scene.instances) {
        objects << scene.objects[size_t(instance.object)].name;
    }
    objects.removeDuplicates();
    const auto metres = [&](int axis) { return QString::number(scene.bounds.size()[axis], 'g', 6).toDouble(); };
    const auto list = [](const QStringList& names) { return Json(std::vector(names.begin(), names.end())); };
    const auto namesOf = [&](const auto& items) {
        QStringList names;
        std::ranges::for_each(items, [&](const auto& item) { names << item.name; });
        names.removeDuplicates();
        return list(names);
    };
    QStringList cameras;
    for (const ModelCamera& camera : scene.cameras) {
        cameras << scene.objects[size_t(camera.object)].name;
    }
    QStringList hidden;
    for (const SceneObject& object : scene.objects | std::views::filter(&SceneObject::isHidden)) {
        hidden << object.name;
    }
    const auto objectOf = [](const auto& map, const auto& valueOf) {
        Json entries = Json::object();
        for (const auto& [key, value] : map.asKeyValueRange()) {
            entries[key.toStdString()] = valueOf(value);
        }
        return entries;
    };
    return {{"triangles", scene.triangleCount()},
            {"size", {metres(0), metres(1), metres(2)}},
            {"materials", list(materials)},
            {"objects", list(objects)},
            {"hidden", list(hidden)},
            {"scenes", list(scene.sceneNames)},
            {"variants", list(scene.materialVariants)},
            {"clips", namesOf(scene.clips)},
            {"blend_shapes", namesOf(scene.blendShapes)},
            {"humanoid", objectOf(scene.humanoid, [&](int bone) { return scene.objects[size_t(bone)].name; })},
            {"licence", list(scene.licence)},
            {"cameras", list(cameras)},
            {"lights", scene.lights.size()},
            {"missing_textures", list(scene.missingTextures)},
            {"unreadable_textures", objectOf(scene.unreadableTextures, std::identity())},
            {"not_shown", list(scene.notes)}};
}

Outcome<> info(const QCommandLineParser& parser) {
    if (parser.positionalArguments().isEmpty()) {
        return wrongCall("info needs a MODEL");
    }
    return readModelFor(parser, {}, parser.positionalArguments().first()).transform([](const auto& scene) {
        printOut(printJson(describe(*scene)));
    });
}

} // namespace

Command infoCommand() {
    return {"info",
            "MODEL",
            "Prints a model's triangles, size, materials, clips and missing textures as JSON.",
            modelChoiceOptions(),
            Command::Needs::Nothing,
            info};
}

} // namespace celsmith
