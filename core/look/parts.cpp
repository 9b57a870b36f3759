#include "core/look/parts.h"

#include <algorithm>

namespace celsmith {
namespace {

/// An object outranks a material, a nearer object one further up, and both together either alone.
int narrowness(const Part& part, const Scene& scene, const Instance& instance) {
    const QStringList lineage = scene.lineage(instance.object);
    const int depth = part.object.isEmpty() ? 0 : int(lineage.size() - lineage.indexOf(part.object));
    return 2 * depth + (part.material.isEmpty() ? 0 : 1);
}

} // namespace

bool covers(const Part& part, const Scene& scene, const Instance& instance) {
    return (part.material.isEmpty() || part.material == scene.materials[instance.mesh->material].name) &&
           (part.object.isEmpty() || scene.lineage(instance.object).contains(part.object));
}

const Node* materialOf(const std::vector<const Node*>& materials, const Scene& scene, const Instance& instance) {
    const Node* best = nullptr;
    int bestRank = -1;
    for (const Node* material : materials) {
        int rank = material->get<bool>("catch_all") ? 0 : -1;
        for (const Part& part : material->get<Parts>("parts")) {
            rank = covers(part, scene, instance) ? std::max(rank, narrowness(part, scene, instance)) : rank;
        }
        if (rank > bestRank) {
            best = material;
            bestRank = rank;
        }
    }
    return best;
}

bool isShown(const Look& look, const Scene& scene, const Instance& instance) {
    return look.hiddenObjects.isEmpty() ||
           std::ranges::none_of(scene.lineage(instance.object),
                                [&](const QString& name) { return look.hiddenObjects.contains(name); });
}

Bounds shownBounds(const Look& look, const Scene& scene) {
    Bounds bounds;
    for (const Instance& instance : scene.instances) {
        if (isShown(look, scene, instance)) {
            bounds.add(instance.bounds);
        }
    }
    return bounds.isEmpty() ? scene.bounds : bounds;
}

void frameShown(Camera& camera, const Look& look, const Scene& scene, double aspect) {
    std::vector<glm::vec3> points;
    for (const Instance& instance : scene.instances) {
        if (!isShown(look, scene, instance)) {
            continue;
        }
        for (const Vertex& vertex : instance.mesh->vertices) {
            points.emplace_back(instance.transform * glm::vec4(vertex.position, 1));
        }
    }
    camera.frame(points.empty() ? std::vector(std::from_range, scene.bounds.corners()) : points, aspect);
}

void assignPart(Look& look, const Part& part, const QString& material) {
    for (Node& node : look.nodes) {
        if (node.is("material")) {
            auto& parts = std::get<Parts>(node.values["parts"]);
            std::erase(parts, part);
            if (node.id == material) {
                parts.push_back(part);
            }
        }
    }
}

QString describe(const Part& part) {
    if (part.object.isEmpty()) {
        return QString("material \"%1\"").arg(part.material);
    }
    return part.material.isEmpty() ? QString("object \"%1\"").arg(part.object)
                                   : QString("material \"%1\" of object \"%2\"").arg(part.material, part.object);
}

QStringList lostParts(const Look& look, const Scene& scene) {
    QStringList lost;
    for (const Node& node : look.nodes) {
        for (const Value& value : node.values) {
            for (const Part& part : std::holds_alternative<Parts>(value) ? std::get<Parts>(value) : Parts()) {
                if (std::ranges::none_of(scene.instances,
                                         [&](const Instance& it) { return covers(part, scene, it); })) {
                    lost << QString("%1 names %2, which this model lacks").arg(node.id, describe(part));
                }
            }
        }
    }
    return lost;
}

} // namespace celsmith
