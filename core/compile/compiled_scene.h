#pragma once

#include "core/compile/rig.h"
#include "core/compile/screen_plan.h"
#include "core/scene/pose.h"

namespace celsmith {

struct CompiledMaterial {
    QString lookMaterial; ///< Empty where no material covers the part, which then shows as imported.
    QString modelMaterial;
    MaterialPlan plan;
    bool isHair = false;
};

struct Draw {
    Instance instance; ///< In its pose, cut down to its part. Its object is -1 for the ground.
    size_t material = 0;
};

/// A look applied to a model: everything that the renderer draws and that an exporter writes.
struct CompiledScene {
    std::shared_ptr<const Scene> scene;
    Look look;
    Pose pose;
    glm::mat4 head{1}; ///< From head space to world space.
    std::vector<CompiledMaterial> materials;
    std::vector<Draw> draws;
    Bounds bounds; ///< Of all that is drawn, ground included.
    /// How far past their bounds the draws can mark the image: the sum of these two.
    float reachInMetres = 0;
    float reachInPixels = 0;
    QString view;
    Floor floor = Floor::Whole;
    ScreenPlan screen;

    Bindings backgroundBindings;
    Program background;                   ///< Result: `color`, of `image_uv`.
    std::optional<Color> plainBackground; ///< Set if the background is one colour.
    QStringList missingImages;            ///< Shown as white.
    QStringList warnings;

    Surroundings surroundings() const { return {ambientOf(look), scene->bounds.radius(), head}; }
    /// How far in front of the eyes hair may hang, and still let them show.
    float fringeDepth() const { return 0.9f * scene->head.radius; }
    bool showsThroughHair() const;
    /// The name of the bone that the head follows, or empty; and the head's place relative to it.
    QString headBone() const;
    glm::mat4 headOffset() const;
    /// What a draw writes to the geometry buffer as its id; 0 if it leaves that buffer alone.
    double idOf(size_t draw) const;
    std::vector<Light> lights(const Camera& camera) const { return placeLights(look, scene->bounds, camera); }
};

/// Fails on wiring that no shader can follow, and on a look past a limit. For `view`, see core/look/views.h.
Result<CompiledScene> compileLook(const Look& wanted, std::shared_ptr<const Scene> scene, ImageCache& images,
                                  const QString& view = "final", Floor floor = Floor::Whole);

/// The checks of `compileLook` that need no model.
Result<> checkLook(const Look& look);

} // namespace celsmith
