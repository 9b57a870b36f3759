#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Stands a model in the shot, under a free name like its file's, and gives that name. If the scene of the
/// shot is given, here and below, the name is none of its objects' either.
Result<QString> addModel(Look& look, ModelSetup model, const Scene* shot = nullptr);
/// Adds another look's subject, with the materials and the paint that it has there.
Result<QString> addModelWithLook(Look& look, const Look& other, const Scene* shot = nullptr);
/// Moves a model of those bounds out of the way of the figures of `shot`, along X. A set goes round them as it is.
void standBeside(Look& look, const QString& name, const Bounds& bounds, const Scene& shot);
/// Puts the lowest point of those bounds there, under the model's origin.
void standAt(ModelSetup& model, const Bounds& bounds, glm::vec3 place);
/// Rounds to a millimetre, and holds to what a look can store.
void setPosition(ModelSetup& model, glm::dvec3 position);
/// The copy takes the same materials and paint. An empty name is the subject's.
Result<QString> duplicateModel(Look& look, const QString& name, const Scene* shot = nullptr);
/// Also takes its parts and strokes from every node, and removes the materials and shapes that were only for it.
void removeModel(Look& look, const QString& name);
/// Shows that model alone; or if it is alone already, all of them.
void soloModel(Look& look, const QString& name);

} // namespace celsmith
