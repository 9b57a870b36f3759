#include "tests/support/characters.h"

#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/shot/model_setup.h"

namespace celsmith {

std::vector<PartClick> clicksOn(const QString& model) {
    if (model.contains("shapell")) {
        return {{"face", PartKind::UvRegion, {0.02, 1.13}},
                {"eyes", PartKind::Bone, {0.034, 1.175}},
                {"flat", PartKind::Piece, {0.035, 1.2286}},
                {"skin", PartKind::Piece, {0.49, 1.04}}};
    }
    return {{"skin", PartKind::UvRegion, {0.1, 1.4}},
            {"hair", PartKind::UvRegion, {0.44, 1.75}},
            {"metal", PartKind::UvRegion, {0, 0.92}}};
}

Hit hitAt(const Scene& scene, glm::vec2 place) {
    const auto isInTheWay = [&](const Instance& it) {
        return it.roleOf(0) == Role::Hair || scene.objects[size_t(it.object)].name == "Mage_Hat";
    };
    const Pose rest = poseOf(scene);
    std::vector<Hit> hits;
    for (const Instance& instance : scene.instances | std::views::filter(std::not_fn(isInTheWay))) {
        hits.append_range(hitsAlong({{place, 9}, {0, 0, -1}}, scene, rest, instance));
    }
    std::erase_if(hits, [&](const Hit& hit) {
        const ModelMaterial& material = scene.materials[hit.instance->mesh->material];
        return !hit.isFront || (material.alphaMode != AlphaMode::Opaque && material.baseMap.image &&
                                texelAt(material.baseMap, hit.uv).alphaF() < 0.05f);
    });
    return std::ranges::min(hits, {}, &Hit::distance);
}

Shot characterInParts(const QString& model) {
    Shot shot = framedShot(model, "cel", {720, 720});
    for (const auto& [preset, kind, place] : clicksOn(model)) {
        const QString material = addMaterialLike(shot.look, preset, "toon");
        applyPreset(shot.look, builtInPreset(LookKind::Material, qPrintable(preset)), material);
        assignPart(shot.look, partAt(*shot.scene, hitAt(*shot.scene, place), kind), material);
    }
    if (!shot.scene->clips.empty()) {
        shot.look.clip = "Cheer";
        shot.look.time = 0.6;
    }
    return shot;
}

} // namespace celsmith
