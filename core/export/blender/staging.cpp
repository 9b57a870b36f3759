#include "core/export/blender/staging.h"

#include "core/export/blender/materials.h"
#include "core/export/common/descriptions.h"

namespace celsmith::blender {
namespace {

/// A model that stands beside the subject has its own name before those of its objects and materials.
QString nameInOwnFile(const Scene& scene, size_t model, const QString& name) {
    return model == 0 ? name : name.mid(scene.models[model].name.size() + 1);
}

Json describeDraws(const CompiledScene& compiled) {
    const Scene& scene = *compiled.scene;
    const QStringList placeholders = placeholderNames(compiled);
    Json draws = Json::array();
    for (const Draw& draw : compiled.draws()) {
        const size_t index = draws.size();
        const CompiledMaterial& material = compiled.materialOf(index);
        const QString object = draw.cut ? scene.objects[size_t(draw.instance.object)].name : QString();
        draws.push_back({{"placeholder", placeholders[qsizetype(index)]},
                         {"object", object},
                         {"ownObject", nameInOwnFile(scene, material.model, object)},
                         {"ownMaterial", nameInOwnFile(scene, material.model, material.modelMaterial)},
                         {"model", material.model},
                         {"material", draw.material},
                         {"id", compiled.idOf(index)},
                         {"scale", draw.instance.scale()},
                         {"toWorld", describeMatrix(draw.instance.transform)}});
    }
    return draws;
}

/// Blender's bones have other axes than the model's, so a head is placed from a mesh that moves with it.
Json describeHeadInMesh(const CompiledScene& compiled, size_t model) {
    const Scene& scene = *compiled.scene;
    const HeadFrame& head = compiled.heads()[model];
    const auto isBone = [&](int object) { return scene.objects[size_t(object)].name == head.bone; };
    Json described{{"bone", head.bone},
                   {"ownBone", nameInOwnFile(scene, model, head.bone)},
                   {"toWorld", describeMatrix(head.toWorld)},
                   {"draw", nullptr}};
    double best = -1;
    for (size_t i = 0; i < compiled.draws().size(); ++i) {
        const Instance& instance = compiled.draws()[i].instance;
        if (!compiled.draws()[i].cut || compiled.materialOf(i).model != model || instance.isShrunkAway()) {
            continue;
        }
        const Mesh& mesh = *instance.mesh;
        glm::mat4 toMesh = glm::inverse(instance.transform) * head.toWorld;
        double moved = !mesh.isSkinned && scene.lineage(instance.object).contains(head.bone) ? 1 : 0;
        for (const Vertex& vertex : mesh.isSkinned ? std::span(mesh.vertices) : std::span<const Vertex>()) {
            if (const Joint& joint = scene.joints[instance.first.joint + size_t(vertex.joints[0])];
                isBone(joint.object)) {
                toMesh = moved++ > 0 ? toMesh : glm::inverse(joint.inverseBind) * head.toBone;
            }
        }
        if (moved > best) {
            best = moved;
            described.update({{"draw", i}, {"toMesh", describeMatrix(toMesh)}});
        }
    }
    return described;
}

} // namespace

QStringList placeholderNames(const CompiledScene& compiled) {
    QStringList names;
    while (names.size() < std::ssize(compiled.draws())) {
        names << QString("celsmith_draw_%1").arg(names.size());
    }
    return names;
}

Json describeStage(const CompiledScene& compiled, const ExportRequest& request) {
    Json stage{{"camera", describeCamera(request.camera, request.clipRange())},
               {"size", {request.size.width(), request.size.height()}},
               {"radius", compiled.subject().radius()},
               {"draws", describeDraws(compiled)},
               {"lights", Json::array()},
               {"probes", Json::array()},
               {"heads", Json::array()}};
    stage["camera"]["toWorld"] = describeMatrix(request.camera.toWorld());
    const Bounds subject = compiled.subject();
    const std::vector<Light> lights = compiled.lights(request.camera);
    for (const Light& light : lights) {
        // Where a sun stands changes nothing, so it goes where it is easy to find.
        const glm::vec3 place =
            light.kind == LightKind::Sun ? subject.centre() + 2 * subject.radius() * light.toLight : light.position;
        stage["lights"].push_back(describeLight(light));
        stage["lights"].back().update({{"color", describeVector(light.color.linear())},
                                       {"shinesOnSet", (light.groups & SetGroup) != 0},
                                       {"toWorld", describeMatrix(aimedTransform(place, -light.toLight))}});
    }
    for (const ShadowProbe& probe : wantedShadowProbes(compiled, lights) | std::views::take(mostShadowProbes)) {
        stage["probes"].push_back({{"light", probe.light}, {"takesOwnShadow", probe.takesOwnShadow}});
    }
    for (size_t model = 0; model < compiled.heads().size(); ++model) {
        stage["heads"].push_back(describeHeadInMesh(compiled, model));
    }
    return stage;
}

} // namespace celsmith::blender
