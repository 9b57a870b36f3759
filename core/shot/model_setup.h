#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/shot/shot_pose.h"

namespace celsmith {

/// The scale, the up axis and the turn that a model is read with.
glm::mat4 adjustmentOf(const ModelSetup& model);
bool findsRolesByColor(const ModelSetup& model);

/// The scene at the look's scale and up axis; the same object if it is so already.
std::shared_ptr<const Scene> adjusted(const std::shared_ptr<const Scene>& scene, const ModelSetup& model);

/// By the look, or else by the model's file. Its ancestors do not count.
bool isHidden(const Look& look, const Scene& scene, const SceneObject& object);
void setHidden(Look& look, const Scene& scene, const SceneObject& object, bool hidden);
bool isShown(const Look& look, const Scene& scene, const Instance& instance);
Bounds shownBounds(const Look& look, const Scene& scene);
/// Frames what is shown of the subject, in its pose; or else of what `isChosen` takes.
void frameShown(Camera& camera, const Look& look, const Scene& scene, double aspect,
                const std::function<bool(const Instance&)>& isChosen = {});

/// Adds the model's own lights to the rig. Their units vary by format, so the brightest of a kind gets intensity 1.
Result<> adoptLights(Look& look, const Scene& scene);
Camera cameraFrom(const ModelCamera& camera, const Look& look, const Scene& scene);

/// The images that the model and the nodes of the look read.
QStringList imageFiles(const Look& look, const Scene& scene);

/// Those, the model's other files and the pinned image: all that no output may replace.
QStringList sourceFiles(const Look& look, const Scene& scene);

/// A line for each thing that the model holds, or that the look names in it, that cannot be shown.
QStringList modelWarnings(const Look& look, const Scene& scene);

} // namespace celsmith
