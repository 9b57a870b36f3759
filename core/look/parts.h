#pragma once

#include "core/look/look.h"
#include "core/scene/pick.h"

namespace celsmith {

/// Whether the part's material and object fit the instance. Its finer keys may still leave out triangles.
bool covers(const Part& part, const Scene& scene, const Instance& instance);

/// The material whose part names the triangle most narrowly, or else one that has its role, or else the catch-all.
/// Null if none covers it.
const Node* materialOf(const std::vector<const Node*>& materials, const Scene& scene, const Instance& instance,
                       size_t triangle = 0);
/// Every instance, cut into one mesh for each of its owners.
std::vector<std::shared_ptr<const Cut>> cutIntoParts(const std::vector<const Node*>& materials, const Scene& scene);

/// The triangles of an instance that a part holds.
std::vector<size_t> trianglesOf(const Part& part, const Scene& scene, const Instance& instance);

enum class PartKind { Material, Object, Piece, UvRegion, Bone };
/// The part of that kind round a triangle.
Part partAt(const Scene& scene, const Hit& hit, PartKind kind);

/// Gives `part` to `material`, taking it from any other. An empty `material` only takes it away.
void assignPart(Look& look, const Part& part, const QString& material);

QString describe(const Part& part);
/// One for each part that the look names and the model lacks.
QList<Error> lostParts(const Look& look, const Scene& scene);

} // namespace celsmith
