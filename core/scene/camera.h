#pragma once

#include "core/scene/bounds.h"

#include <vector>

namespace celsmith {

/// Line widths and pattern sizes are pixels of an image this high, and scale with the image.
inline constexpr float referenceHeight = 1080;

/// Azimuth 0 is +Z and 90 is +X; elevation 90 is straight up. In degrees.
glm::dvec3 directionFrom(double azimuth, double elevation);

/// The transform of something at `position` whose -Z points along `forward`, with +Y as near to up as it can be.
glm::mat4 aimedTransform(glm::vec3 position, glm::vec3 forward);

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};

struct Camera {
    glm::dvec3 eye{0, 0, 5};
    glm::dvec3 target{0};
    double fov = 30;        ///< Vertical, in degrees.
    double orthoHeight = 0; ///< In metres; 0 for perspective.

    bool isOrthographic() const { return orthoHeight > 0; }
    glm::mat4 toWorld() const;
    /// The near and far distances that enclose `bounds`.
    glm::vec2 clipRange(const Bounds& bounds) const;
    /// In OpenGL's clip space.
    glm::mat4 projection(double aspect, const Bounds& bounds) const;
    /// `point` runs from (0, 0) at the image's top left to (1, 1).
    Ray rayThrough(glm::dvec2 point, double aspect) const;

    void orbit(double azimuthDegrees, double elevationDegrees);
    /// `pivot` stays where it is in the picture.
    void orbitAbout(glm::dvec3 pivot, double azimuthDegrees, double elevationDegrees);
    /// Likewise. The target comes to lie as deep as it, so that the eye never passes through.
    void zoomAbout(glm::dvec3 pivot, double factor);
    /// Right, up and back, in metres, on a level floor.
    void walk(glm::dvec3 step);
    /// As on a 35 mm frame, 24 mm high. Keeps the size of what is at the target.
    void setLens(double millimetres);
    /// Moves the picture by `shift` image heights, right and down.
    void pan(glm::dvec2 shift);
    void zoom(double factor);
    /// Keeps the size of what is at the target.
    void setOrthographic(bool orthographic);
    /// Keeps the direction of view, and moves so that `points` fill the image.
    void frame(const std::vector<glm::vec3>& points, double aspect);

    bool operator==(const Camera&) const = default;
};

} // namespace celsmith
