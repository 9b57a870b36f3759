#include "core/export/common/model_alone.h"

#include "core/base/text.h"
#include "core/export/common/material_names.h"
#include "core/look/edit/editing.h"

#include <QFileInfo>

namespace celsmith {
namespace {

/// With that model as its subject, at the same moment of its clip.
Look lookOn(const Look& shot, const ModelSetup& setup, const Scene& own) {
    Look alone = shot;
    static_cast<ModelSetup&>(alone) = setup;
    alone.otherModels.clear();
    alone.setName({});
    alone.time = timeOf(shot, setup, own);
    for (const Port& port : alone.setup.type->inputs) {
        if (port.changeKind == ChangeKind::Pose) {
            alone.setup.set(port.id, port.initial);
        }
    }
    return alone;
}

} // namespace

ModelAlone modelAlone(const CompiledScene& shot, size_t model) {
    const Scene& whole = *shot.scene;
    const auto own = whole.models.empty() ? shot.scene : whole.models[model].own;
    const Look look = lookOn(shot.look, setupOf(shot.look, whole, model), *own);
    const auto plan = std::make_shared<ScenePlan>(*shot.plan);
    for (CompiledMaterial& material : plan->materials) {
        material.modelMaterial = material.model != model ? QString() : ownModelMaterial(material);
    }
    const auto posed = std::make_shared<PosedScene>(poseOf(look, *own));
    posed->heads = headsOf(look, *own, posed->pose, poseOf(*own));
    std::vector<size_t> drawsInShot;
    for (size_t i = 0; i < shot.draws().size(); ++i) {
        if (Draw draw = shot.draws()[i]; draw.cut && shot.materialOf(i).model == model) {
            draw.instance.object -= whole.models.empty() ? 0 : whole.models[model].firstObject;
            draw.instance.first = {};
            posed->draws.push_back(draw);
            drawsInShot.push_back(i);
        }
    }
    return {{own, look, shot.view, shot.floor, plan, posed}, drawsInShot};
}

QByteArray glbAt(const QString& path, const CompiledScene& model, const QStringList& placeholders,
                 const ExportRequest& request, Export& made, RestVertices rest) {
    made.placeholders[path] = placeholders;
    const Export* earlier = request.atOtherValues;
    return earlier && earlier->files.contains(path) && earlier->placeholders[path] == placeholders
               ? earlier->files[path]
               : writeGltf(model, placeholders, rest).toGlb();
}

QStringList modelFileNames(const Scene& shot) {
    UniqueNames names;
    const QString file = QFileInfo(shot.path).completeBaseName();
    QStringList all{names.take(file.isEmpty() ? "sample" : freeNodeId({}, file))};
    for (const SceneModel& other : shot.models | std::views::drop(1)) {
        all << names.take(other.name);
    }
    return all;
}

} // namespace celsmith
