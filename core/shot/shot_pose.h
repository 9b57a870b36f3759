#pragma once

#include "core/look/look.h"
#include "core/scene/pose.h"

namespace celsmith {

/// From a model as it was read and adjusted, to its place in the shot.
glm::mat4 placementOf(const ModelSetup& model);
/// Moved and scaled to the model's place; but not turned, or lamps would come and go as it turns.
Bounds placedBounds(const Bounds& atRest, const ModelSetup& model);
/// What rigs and sizes follow.
inline Bounds subjectBounds(const Look& look, const Scene& scene) {
    return placedBounds(scene.bounds, look);
}

/// The look's setup for one of the scene's models. A look that does not have that model gives a plain one.
const ModelSetup& setupOf(const Look& look, const Scene& scene, size_t model);
/// That model alone, under its own names.
const Scene& ownScene(const Scene& scene, size_t model);
/// Null if it is not there, as while it loads. An empty name is the subject's.
const Scene* findOwnScene(const Scene& scene, const QString& name);
inline size_t modelCount(const Scene& scene) {
    return std::max<size_t>(scene.models.size(), 1);
}

/// How far into its clip a model is. The others' clips loop under the subject's.
double timeOf(const Look& look, const ModelSetup& model, const Scene& own);
/// Every model in its place, at the look's moment.
Pose poseOf(const Look& look, const Scene& scene);
/// The length of the subject's clip; or without one that moves, of the longest of the others'.
float shotDuration(const Look& look, const Scene& scene);
/// Gives `look` the models, their places and their moment from `from`, so that two looks can be compared.
void takeStaging(Look& look, const Look& from);

inline constexpr float fringeInHeadRadii = 0.9f;

/// A model's head, which is a ball of radius 1 that faces +Z in its own space.
struct HeadFrame {
    glm::mat4 toWorld{1};
    QString bone;          ///< The object that it follows, or empty.
    glm::mat4 toBone{1};   ///< Or without one, to the world.
    float fringeDepth = 0; ///< How far in front of the eyes hair may hang, and still let them show.
};

/// One for each model.
std::vector<HeadFrame> headsOf(const Look& look, const Scene& scene, const Pose& pose, const Pose& rest);

/// Whether wind, water, clouds or a material's UVs move with no clip playing.
bool movesByItself(const Look& look, const Scene& scene);
/// What the timeline and a video play: the shot's clips, or else some seconds of what moves by itself.
float playDuration(const Look& look, const Scene& scene);

} // namespace celsmith
