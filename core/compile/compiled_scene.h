#pragma once

#include "core/compile/changes.h"
#include "core/compile/programs/screen_plan.h"
#include "core/compile/rig.h"
#include "core/import/images.h"
#include "core/shot/shot_pose.h"

#include <set>

namespace celsmith {

struct CompiledMaterial {
    QString lookMaterial; ///< Empty where no material covers the part, which then shows as imported.
    QString modelMaterial;
    MaterialPlan plan;
    bool isHair = false;
    size_t model = 0;
    std::optional<size_t> lineStyle; ///< The index of that node in the look.
};

struct Draw {
    Instance instance; ///< Cut down to its part. Its object is -1 for the ground.
    size_t material = 0;
    std::shared_ptr<const Cut> cut; ///< Null for the ground.
};

/// All that follows from the wiring, the parts and the model, and from no value or pose.
struct ScenePlan {
    std::vector<CompiledMaterial> materials;
    std::vector<Draw> drawsAtRest;
    Pose restPose;
    ScreenPlan screen;
    Bindings backgroundBindings;
    Program background;                         ///< Results: `color`, and `unfiltered` by the screen chain.
    std::set<std::optional<size_t>> lineStyles; ///< Those of the materials.
    std::set<size_t> seenThroughHair; ///< The models that have both hair, and something that shows through it.
    QList<Error> problems;            ///< Why the picture may not be what the look means.
};

/// Where everything is at the look's moment.
struct PosedScene {
    Pose pose;
    std::vector<HeadFrame> heads;
    std::vector<Draw> draws;
    std::vector<Bounds> models;
    Bounds bounds;  ///< Of all that is drawn, ground included.
    Bounds figures; ///< Of all that is outside the set's light group.
    Bounds casters; ///< Of all that casts a shadow.
};

/// How far past their bounds the draws can mark the image: the sum of these two.
struct Reach {
    float metres = 0;
    float pixels = 0;
};

/// A look applied to a model: everything that the renderer draws and that an exporter writes.
/// The plan, the pose and the values, which stay in the look, are apart, so that an edit replaces only what it touched.
struct CompiledScene {
    std::shared_ptr<const Scene> scene;
    Look look;
    QString view;
    Floor floor = Floor::Whole;
    std::shared_ptr<const ScenePlan> plan;
    std::shared_ptr<const PosedScene> posed;

    const std::vector<CompiledMaterial>& materials() const { return plan->materials; }
    const ScreenPlan& screen() const { return plan->screen; }
    const std::vector<Draw>& draws() const { return posed->draws; }
    const Pose& pose() const { return posed->pose; }
    const Bounds& bounds() const { return posed->bounds; }
    const std::vector<HeadFrame>& heads() const { return posed->heads; }
    Bounds subject() const { return subjectBounds(look, *scene); }
    /// How far a model reaches from its head: round the vertical, up, and down.
    glm::vec3 extentOf(size_t model) const;
    const CompiledMaterial& materialOf(size_t draw) const { return materials()[draws()[draw].material]; }

    /// With changes short of a new plan.
    CompiledScene following(Look edited, ChangeKind changes) const;
    CompiledScene withoutGround() const;

    Reach reach() const;
    /// The sum of their first components.
    float sumOf(const std::vector<ValueSource>& sources) const;
    /// Set if the background is one colour.
    std::optional<Color> plainBackground() const;
    /// What a draw writes to the geometry buffer as its id; 0 if it leaves that buffer alone.
    double idOf(size_t draw) const;
    std::vector<Light> lights(const Camera& camera) const { return placeLights(look, subject(), camera); }
    /// A missing image of the look's own would give a wrong picture, and so would a missing node.
    Result<> checkImages() const;
    Result<> checkNodes() const;
};

/// Fails on wiring that no shader can follow, and on a look past a limit. For `view`, see core/look/views.h.
Result<CompiledScene> compileLook(const Look& wanted, std::shared_ptr<const Scene> scene, ImageCache& images,
                                  const QString& view = "final", Floor floor = Floor::Whole);

/// The checks of `compileLook` that need no model.
Result<> checkLook(const Look& look);

} // namespace celsmith
