#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

bool covers(const Part& part, const Scene& scene, const Instance& instance);

/// The material whose part names the instance most narrowly, else the catch-all, else null.
const Node* materialOf(const std::vector<const Node*>& materials, const Scene& scene, const Instance& instance);

bool isShown(const Look& look, const Scene& scene, const Instance& instance);
Bounds shownBounds(const Look& look, const Scene& scene);
/// Moves `camera` along its line of sight until what is shown fills the image.
void frameShown(Camera& camera, const Look& look, const Scene& scene, double aspect);

/// Gives `part` to `material`, taking it from any other. An empty `material` only takes it away.
void assignPart(Look& look, const Part& part, const QString& material);

QString describe(const Part& part);

/// A line for each part that the look names and the model lacks.
QStringList lostParts(const Look& look, const Scene& scene);

} // namespace celsmith
