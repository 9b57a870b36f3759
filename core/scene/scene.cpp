#include "core/scene/scene.h"

namespace celsmith {

void Scene::addInstance(std::shared_ptr<const Mesh> mesh, const glm::mat4& transform, int object) {
    Bounds placed;
    for (const Vertex& vertex : mesh->vertices) {
        placed.add(glm::vec3(transform * glm::vec4(vertex.position, 1)));
    }
    bounds.add(placed);
    instances.push_back({std::move(mesh), transform, object, placed});
}

size_t Scene::triangleCount() const {
    size_t count = 0;
    for (const Instance& instance : instances) {
        count += instance.mesh->indices.size() / 3;
    }
    return count;
}

QStringList Scene::lineage(int object) const {
    QStringList names;
    for (; object >= 0; object = objects[size_t(object)].parent) {
        names << objects[size_t(object)].name;
    }
    return names;
}

} // namespace celsmith
