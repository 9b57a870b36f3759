#include "core/export/unity/unity.h"

#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"
#include "core/export/unity/shaders.h"

#include <QFileInfo>

#include <glm/gtc/quaternion.hpp>

namespace celsmith {
namespace {

using namespace unity;

/// Unity is left-handed, and glTFast gets there by negating X.
glm::vec3 mirrored(glm::vec3 vector) {
    return {-vector.x, vector.y, vector.z};
}

/// An object below the prefab's root, or below another of these. Its parts take the ids from `id` on.
QString objectYaml(const Package& package, const QString& file, QMap<QString, QString> values, int id,
                   const glm::mat4& placed) {
    const glm::vec3 up = mirrored(placed[1]);
    const glm::vec3 forward = -mirrored(placed[2]);
    const glm::quat turn = glm::quat_cast(glm::mat3(glm::cross(up, forward), up, forward));
    values.insert({{"id", number(id)},
                   {"position", fields("xyz", {mirrored(placed[3]), 0})},
                   {"rotation", fields("xyzw", {turn.x, turn.y, turn.z, turn.w})}});
    return package.fromTemplate("object.yaml", values) + package.fromTemplate(file, values);
}

QString transformList(const QList<int>& ids) {
    QString list;
    for (const int id : ids) {
        list += QString("\n  - {fileID: %1}").arg(id * 10 + 1);
    }
    return list.isEmpty() ? " []" : list;
}

QString lightYaml(const Package& package, const CompiledScene& compiled, const Light& light, int id,
                  const glm::mat4& toParent) {
    // URP's lamps fade with the square of the distance and ours do not, so they are matched at the model's centre.
    const float reach =
        light.kind == LightKind::Sun
            ? 1
            : std::max(glm::distance(light.position, compiled.subject().centre()), compiled.subject().radius() / 2);
    const float angle = 2 * glm::degrees(light.halfAngle);
    return objectYaml(package, "light.yaml",
                      {{"name", quoted(light.name)},
                       {"parent", light.followsCamera ? "21" : "11"},
                       {"children", " []"},
                       {"more", ""},
                       {"type", std::array{"1", "2", "0"}[size_t(light.kind)]},
                       {"color", fields("rgba", {linearToSrgb(light.color.linear()), 1})},
                       {"intensity", number(light.intensity * reach * reach)},
                       {"range", number(light.range)},
                       {"angle", number(angle)},
                       {"inner_angle", number(angle * (1 - light.coneSoftness))},
                       {"shadows", light.castsShadow ? "2" : "0"}},
                      id, toParent * aimedTransform(light.position, -light.toLight));
}

/// The root has the id 1, and the camera 2.
QString rigYaml(const Package& package, const ExportRequest& request, QMap<QString, QString> values) {
    const Camera& camera = request.camera;
    QString lights;
    QList<int> onRoot{2};
    QList<int> onCamera;
    int id = 2;
    for (const Light& light : request.compiled.lights(camera)) {
        (light.followsCamera ? onCamera : onRoot) << ++id;
        lights += lightYaml(package, request.compiled, light, id,
                            light.followsCamera ? glm::inverse(camera.toWorld()) : glm::mat4(1));
    }
    values.insert({{"name", "Celsmith Look"}, {"parent", "0"}, {"children", transformList(onRoot)}, {"more", ""}});
    const QString root = objectYaml(package, "look.yaml", values, 1, aimedTransform({}, {0, 0, 1}));
    values.insert({{"name", "Camera"},
                   {"parent", "11"},
                   {"children", transformList(onCamera)},
                   {"more", "\n  - component: {fileID: 23}"},
                   {"near", number(request.clipRange().x)},
                   {"far", number(request.clipRange().y)},
                   {"fov", number(camera.fov)},
                   {"orthographic", number(camera.isOrthographic())},
                   {"half_height", number(camera.isOrthographic() ? camera.orthoHeight / 2 : 1)}});
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + root +
           objectYaml(package, "camera.yaml", values, 2, camera.toWorld()) + lights;
}

/// What CelsmithLook.cs is given.
QMap<QString, QString> scriptValues(const Package& package, const CompiledScene& compiled,
                                    const QStringList& materials) {
    QString replacements;
    for (const auto& [name, material] : replacementsByName(compiled, materials).asKeyValueRange()) {
        replacements +=
            "\n  - name: " + quoted(name) + "\n    material: " + package.reference("Materials/" + material + ".mat");
    }
    QString shapes;
    for (size_t i = 0; i < compiled.pose().shapes.size(); ++i) {
        if (compiled.pose().shapes[i] != 0) {
            shapes += "\n  - name: " + quoted(compiled.scene->blendShapes[i].name) +
                      "\n    weight: " + number(compiled.pose().shapes[i]);
        }
    }
    QString others;
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        const QString entry = "\n  - " + package.reference("Materials/" + materials[qsizetype(draw)] + ".mat");
        others += compiled.materialOf(draw).model > 0 && !others.contains(entry) ? entry : QString();
    }
    const glm::mat4 head = compiled.heads().front().toBone;
    return {{"script", package.reference("Runtime/CelsmithLook.cs")},
            {"materials", replacements.isEmpty() ? " []" : replacements},
            {"blend_shapes", shapes.isEmpty() ? " []" : shapes},
            {"of_other_models", others.isEmpty() ? " []" : others},
            {"head_bone", quoted(compiled.heads().front().bone)},
            {"head_right", fields("xyz", head[0])},
            {"head_up", fields("xyz", head[1])},
            {"head_centre", fields("xyz", head[3])}};
}

/// Unity's JSON reader takes lists, and no dictionaries.
QByteArray screenPlan(const ExportRequest& request) {
    Json plan = describeScreen(request.compiled, request.compiled.screen(), request.camera);
    Json tables = Json::array();
    for (const auto& [name, numbers] : plan["tables"].items()) {
        tables.push_back({{"name", name}, {"numbers", numbers}});
    }
    plan["tables"] = tables;
    return printJson(plan);
}

} // namespace

Result<Export> exportUnity(const ExportRequest& request) {
    const CompiledScene& compiled = request.compiled;
    Package package(request.name, compiled);
    const QStringList materials = addDrawMaterials(
        compiled, [&](size_t draw) { return QFileInfo(addSurfaceMaterial(package, compiled, draw)).baseName(); });
    const bool hasChain = !compiled.screen().passes.empty();
    if (hasChain) {
        package.add("Runtime/screen_plan.json", screenPlan(request));
    }
    QMap<QString, QString> values = scriptValues(package, compiled, materials);
    values.insert({{"background", package.reference(addBackgroundMaterial(package, compiled))},
                   {"screen", package.reference(hasChain ? addScreenMaterial(package, compiled) : QString())},
                   {"plan", package.reference(hasChain ? "Runtime/screen_plan.json" : "")}});
    package.add("Rig.prefab", rigYaml(package, request, values).toUtf8());

    // glTFast negates the Z of a tangent, where everything else has its X negated.
    package.add("model.glb", writeGltf(compiled, materials, {-1, 1, -1}).toGlb());
    const QString constants = listFrameConstants(Host::named("unity"), "                [\"%1\"] = %2,\n");
    for (const QString path : {"package.json", "README.md", "Runtime/CelsmithLook.cs", "Runtime/ScreenChain.cs",
                               "Runtime/Runtime.asmdef", "Editor/ApplyLook.cs", "Editor/Editor.asmdef",
                               "Shaders/Mesh.hlsl", "Shaders/MeshPasses.hlsl", "Shaders/Screen.hlsl"}) {
        package.add(path, package
                              .fromTemplate(path, {{"frame_constants", constants},
                                                   {"rig_guid", package.guid("Rig.prefab")},
                                                   {"model_guid", package.guid("model.glb")}})
                              .toUtf8());
    }
    return package.finish();
}

} // namespace celsmith
