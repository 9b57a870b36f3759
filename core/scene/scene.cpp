#include "core/scene/scene.h"

#include "core/scene/pose.h"

#include <QtConcurrentMap>

namespace celsmith {

void Scene::place() {
    const Pose rest = poseOf(*this);
    QtConcurrent::blockingMap(instances, [&](Instance& instance) { instance = posed(*this, rest, instance); });
    bounds = {};
    for (const Instance& instance : instances) {
        bounds.add(instance.bounds);
    }
}

const Clip* Scene::clip(const QString& name) const {
    for (const std::vector<Clip>* list : {&clips, &addedClips}) {
        if (const auto found = std::ranges::find(*list, name, &Clip::name); found != list->end()) {
            return &*found;
        }
    }
    return nullptr;
}

const glm::mat4& Scene::adjustmentOf(int object) const {
    return models.empty() ? adjustment : models[objects[size_t(object)].model].own->adjustment;
}

bool Scene::isWithin(int object, int ancestor) const {
    while (object > ancestor) {
        object = objects[size_t(object)].parent;
    }
    return object == ancestor && object >= 0;
}

size_t Scene::triangleCount() const {
    size_t count = 0;
    for (const Instance& instance : instances) {
        count += instance.bounds.isEmpty() ? 0 : instance.mesh->indices.size() / 3;
    }
    return count;
}

QStringList Scene::files() const {
    return path.isEmpty() ? textureFiles : QStringList(path) + sidecarFiles + textureFiles;
}

QStringList Scene::lineage(int object) const {
    QStringList names;
    for (; object >= 0; object = objects[size_t(object)].parent) {
        names << objects[size_t(object)].name;
    }
    return names;
}

} // namespace celsmith
