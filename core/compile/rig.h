#pragma once

#include "core/compile/light_groups.h"
#include "core/look/look.h"
#include "core/scene/bounds.h"

namespace celsmith {

inline constexpr size_t mostLights = 32;
/// Each takes six shadow maps.
inline constexpr size_t mostShadowedPointLights = 16;

enum class LightKind { Sun, Point, Spot };

struct Ambient {
    glm::vec3 sky{0};
    glm::vec3 ground{0};
};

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
    int bands = 0; ///< Of a lamp's pool; 0 for none.
    bool onlyTints = false;
    unsigned groups = allLightGroups;
    bool castsShadow = false;
    float shadowSoftness = 0;
    bool followsCamera = false;
    bool isMuted = false;

    bool operator==(const Light&) const = default;
};

/// Where a lamp's offset starts, and the metres in one of its lengths.
struct LampScale {
    glm::vec3 origin{0};
    float unit = 1;
};

LampScale lampScale(const Node& lamp, const Bounds& subject);

Light placeLight(const Look& look, const Node& node, const Bounds& bounds, const Camera& camera);

/// The share of its light that reaches that far: all of a sun's.
float falloffAt(const Light& light, glm::vec3 place);

/// The lights that reach the output, placed round `bounds`.
std::vector<Light> placeLights(const Look& look, const Bounds& bounds, const Camera& camera);

/// The same with the muted ones among them, unless that would pass a limit. A shader is made for these, so that muting
/// one needs no new shader.
std::vector<Light> placeLightsWithMuted(const Look& look, const Bounds& bounds, const Camera& camera);

/// Fails past `mostLights` or `mostShadowedPointLights`.
Result<> checkLightCount(const std::vector<Light>& lights);

/// The light nodes wired to the rig, muted ones and ambient ones included.
std::vector<const Node*> rigLights(const Look& look);

/// From the space in which a light's azimuth, elevation and offset are given, to the world.
glm::mat3 lightAxes(const Look& look, const Node& light, const Camera& camera);

Ambient ambientOf(const Look& look, LightGroup group = HeroGroup);

} // namespace celsmith
