#include "core/shot/assembly.h"

#include "core/base/text.h"
#include "core/import/import.h"
#include "core/motion/retarget.h"
#include "core/shot/model_setup.h"

#include <QFileInfo>

namespace celsmith {
namespace {

/// As a scene that was read from it names it.
QString cleanPath(const QString& path) {
    return path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
}

ModelSource modelSource(const ModelSetup& model) {
    return {cleanPath(model.model.value_or("")), model.importOptions};
}

ModelSource motionSource(const ModelSetup& model) {
    return {cleanPath(model.motion), {.isMotion = true}};
}

void addHumanClips(Scene& scene, const QMap<QString, QString>& bones, const Scene* motion) {
    const HumanSkeleton skeleton(scene, mapBones(scene, bones));
    UniqueNames names("#");
    std::ranges::for_each(scene.clips, [&](const Clip& clip) { names.take(clip.name); });
    if (motion && checkMotion(scene, bones, motion)) {
        const HumanSkeleton performer(*motion, mapBones(*motion));
        for (const Clip& clip : motion->clips) {
            // A file of one take is known by its own name.
            const QString name = motion->clips.size() == 1 ? QFileInfo(motion->path).completeBaseName() : clip.name;
            scene.addedClips.emplace_back(skeleton.perform(performer.capture(clip))).name = names.take(name);
        }
    }
    for (const HumanMotion& builtIn : builtInMotions()) {
        scene.addedClips.emplace_back(skeleton.perform(builtIn)).name = builtInClipName(builtIn.name);
    }
}

void append(Scene& whole, const QString& name, const std::shared_ptr<const Scene>& own, size_t firstDelta) {
    const size_t model = whole.models.size();
    const int root = int(whole.objects.size());
    const ModelOffsets first{whole.materials.size(), whole.joints.size(), whole.blendShapes.size(), firstDelta};
    const auto named = [&](const QString& ownName) { return ownName.isEmpty() ? ownName : name + '/' + ownName; };
    whole.models.push_back({name, own, root + 1});
    whole.objects.push_back({.name = name, .local = own->adjustment, .model = model});
    for (const SceneObject& object : own->objects) {
        whole.objects.push_back(
            {named(object.name), root + 1 + object.parent, object.local, object.isHidden, -1, model});
    }
    for (ModelMaterial material : own->materials) {
        material.name = named(material.name);
        material.englishName = named(material.englishName);
        whole.materials.push_back(material);
    }
    for (Instance instance : own->instances) {
        instance.object += root + 1;
        instance.first = first;
        whole.instances.push_back(instance);
    }
    for (const Joint& joint : own->joints) {
        whole.joints.push_back({root + 1 + joint.object, joint.inverseBind});
    }
    for (BlendShape shape : own->blendShapes) {
        shape.name = named(shape.name);
        shape.numberedName = named(shape.numberedName);
        shape.object += shape.object < 0 ? 0 : root + 1;
        std::ranges::for_each(shape.drives, [&](auto& drive) { drive.first += first.shape; });
        whole.blendShapes.push_back(shape);
    }
}

std::shared_ptr<const Scene> joined(const std::vector<SceneModel>& models) {
    const auto whole = std::make_shared<Scene>(*models.front().own);
    whole->memory = std::make_shared<SceneMemory>();
    whole->models = {models.front()};
    const auto deltas = std::make_shared<std::vector<MorphDelta>>(*whole->morphDeltas);
    std::map<const void*, size_t> firstDeltas{{whole->morphDeltas.get(), 0}};
    for (const SceneModel& model : models | std::views::drop(1)) {
        const auto [entry, isNew] = firstDeltas.try_emplace(model.own->morphDeltas.get(), deltas->size());
        if (isNew) {
            deltas->append_range(*model.own->morphDeltas);
        }
        append(*whole, model.name, model.own, entry->second);
    }
    whole->morphDeltas = deltas;
    return whole;
}

} // namespace

std::vector<ModelSource> companionsOf(const Look& look) {
    std::vector<ModelSource> sources;
    const auto add = [&](const ModelSource& source) {
        if (!std::ranges::contains(sources, source)) {
            sources.push_back(source);
        }
    };
    for (const ModelSetup* model : look.models()) {
        if (model != &look) {
            add(modelSource(*model));
        }
        if (!model->motion.isEmpty()) {
            add(motionSource(*model));
        }
    }
    return sources;
}

std::shared_ptr<const Scene> ShotAssembler::assemble(const Look& look, const std::shared_ptr<const Scene>& subject,
                                                     const SceneFinder& find) {
    const auto before = std::exchange(m_prepared, {});
    const auto prepare = [&](const ModelSetup& model, const std::shared_ptr<const Scene>& read) {
        const Port& steps = *model.setup.type->input("steps");
        const Recipe recipe{read,
                            adjustmentOf(model),
                            model.motion.isEmpty() ? nullptr : find(motionSource(model)),
                            model.bones,
                            int(steps.choices.indexOf(model.setup.get<QString>(steps.id))),
                            findsRolesByColor(model)};
        for (const auto* list : {&std::as_const(m_prepared), &before}) {
            if (const auto known = std::ranges::find(*list, recipe, [](const auto& it) { return it.first; });
                known != list->end()) {
                return m_prepared.emplace_back(recipe, std::shared_ptr(known->second)).second;
            }
        }
        std::shared_ptr<const Scene> made = adjusted(read, model);
        if (const bool isHuman = checkMotion(*made, model.bones).has_value(); isHuman || recipe.framesHeld > 0) {
            const auto animated = std::make_shared<Scene>(*made);
            if (isHuman) {
                addHumanClips(*animated, model.bones, recipe.motion.get());
            }
            for (std::vector<Clip>* clips : {&animated->clips, &animated->addedClips}) {
                for (Clip& clip : recipe.framesHeld > 0 ? std::span(*clips) : std::span<Clip>()) {
                    clip = steppedClip(clip, recipe.framesHeld);
                }
            }
            made = animated;
        }
        return m_prepared.emplace_back(recipe, made).second;
    };

    std::vector<SceneModel> models{{{}, prepare(look, subject)}};
    for (const ModelSetup& other : look.otherModels) {
        const ModelSource source = modelSource(other);
        if (const auto read = source == subject->source() ? subject : find(source)) {
            models.push_back({other.name(), prepare(other, read)});
        }
    }
    const auto identity = [](const SceneModel& model) { return std::tie(model.name, model.own); };
    if (models.size() == 1) {
        m_last = models.front().own;
    } else if (!m_last || !std::ranges::equal(models, m_last->models, {}, identity, identity)) {
        m_last = joined(models);
    }
    return m_last;
}

Result<std::shared_ptr<const Scene>> loadShot(const Look& look, const std::shared_ptr<const Scene>& subject) {
    std::vector<std::shared_ptr<const Scene>> read{subject};
    const SceneFinder find = [&](const ModelSource& source) {
        const auto found = std::ranges::find(read, source, &Scene::source);
        return found == read.end() ? nullptr : *found;
    };
    for (const ModelSource& source : companionsOf(look)) {
        const auto scene = find(source) ? find(source) : importModel(source.path, {}, source.options);
        if (!scene) {
            return scene;
        }
        read.push_back(*scene);
    }
    for (const ModelSetup* model : look.models()) {
        if (!model->motion.isEmpty()) {
            const auto own = model == &look ? subject : find(modelSource(*model));
            if (const auto fits = checkMotion(*own, model->bones, find(motionSource(*model)).get()); !fits) {
                return failure(fits.error());
            }
        }
    }
    return ShotAssembler().assemble(look, adjusted(subject, look), find);
}

Result<> checkMotion(const Scene& model, const QMap<QString, QString>& bones, const Scene* motion) {
    if (motion && motion->clips.empty()) {
        return failure(motion->path + " holds no motion");
    }
    for (const Scene* scene : {&model, motion}) {
        if (const QStringList missing =
                scene ? missingBones(mapBones(*scene, scene == motion ? QMap<QString, QString>() : bones))
                      : QStringList();
            !missing.isEmpty()) {
            return failure(
                QString("%1 is not known as a humanoid: no bone was found for %2%3")
                    .arg(scene->path, briefList(missing), scene == motion ? "" : "; the Shot panel can name them"));
        }
    }
    return {};
}

std::span<const Clip> motionClipsOf(const Scene& own) {
    return std::span(own.addedClips)
        .first(own.addedClips.size() - std::min(own.addedClips.size(), builtInMotions().size()));
}

QStringList clipNames(const Scene& own) {
    QStringList names;
    for (const auto* clips : {&own.clips, &own.addedClips}) {
        std::ranges::transform(*clips, std::back_inserter(names), &Clip::name);
    }
    return names;
}

QString clipLabel(const QString& clip) {
    for (const HumanMotion& motion : builtInMotions()) {
        if (clip == builtInClipName(motion.name)) {
            return motion.name.first(1).toUpper() + motion.name.mid(1) +
                   (motion.duration > 0 ? " (built in)" : " (pose)");
        }
    }
    return clip;
}

} // namespace celsmith
