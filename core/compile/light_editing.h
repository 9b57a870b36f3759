#pragma once

#include "core/compile/rig.h"
#include "core/scene/pick.h"

namespace celsmith {

/// Moves one light of a look by places and directions in the world.
class LightEditor {
public:
    LightEditor(Look& look, const QString& light, const Bounds& bounds, const Camera& camera);

    void shineFrom(glm::vec3 toLight);
    /// Swings it round the camera's own axes.
    void swing(glm::vec2 degrees);
    /// A spot keeps shining at the same point.
    void moveTo(glm::vec3 position);
    /// Moves the point that a lamp is placed round and that a spot shines at. The lamp stays.
    void moveTarget(glm::vec3 target);
    /// A spot turns to the point. A sun or a point light comes to face the surface there.
    void aimAt(const Hit& hit);

private:
    glm::vec3 toLight() const;
    glm::vec3 target() const;

    Node& m_light;
    LampScale m_scale;
    glm::mat3 m_axes;
    glm::mat3 m_view;
};

/// The first of `preferred` that is a light with a direction, or else the rig's first such light; or null.
const Node* handledLight(const Look& look, const QStringList& preferred);

/// Adds to the turn of the rig.
void turnRig(Look& look, double degrees);

} // namespace celsmith
