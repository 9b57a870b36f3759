#pragma once

#include "core/compile/model_values.h"
#include "core/look/look.h"

namespace celsmith {

inline constexpr size_t mostLights = 32;
/// Each takes six shadow maps.
inline constexpr size_t mostShadowedPointLights = 16;

enum class LightKind { Sun, Point, Spot };

/// A light in world space.
struct Light {
    QString name;
    LightKind kind = LightKind::Sun;
    Color color;
    float intensity = 1;
    glm::vec3 position{0};
    glm::vec3 toLight{0, 0, 1}; ///< Against the way that a sun or a spot shines.
    float range = 0;
    float halfAngle = 0; ///< Of a spot's cone, in radians.
    float coneSoftness = 0;
    bool castsShadow = false;
    bool followsCamera = false;

    bool operator==(const Light&) const = default;
};

Light placeLight(const Look& look, const Node& node, const Bounds& bounds, const Camera& camera);

/// The lights that reach the output, placed round `bounds`.
std::vector<Light> placeLights(const Look& look, const Bounds& bounds, const Camera& camera);

/// The light nodes wired to the rig, muted ones and ambient ones included.
std::vector<const Node*> rigLights(const Look& look);

/// From the space in which a light's azimuth, elevation and offset are given, to the world.
glm::mat3 lightAxes(const Look& look, const Node& light, const Camera& camera);

Ambient ambientOf(const Look& look);

} // namespace celsmith
