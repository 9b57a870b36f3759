#include "core/scene/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace celsmith {
namespace {

double halfSlope(const Camera& camera) {
    return std::tan(glm::radians(camera.fov) / 2);
}

double heightAtTarget(const Camera& camera) {
    return camera.isOrthographic() ? camera.orthoHeight
                                   : 2 * halfSlope(camera) * glm::distance(camera.eye, camera.target);
}

} // namespace

glm::dvec3 directionFrom(double azimuth, double elevation) {
    const double around = glm::radians(azimuth);
    const double up = glm::radians(elevation);
    return {std::sin(around) * std::cos(up), std::sin(up), std::cos(around) * std::cos(up)};
}

glm::mat4 aimedTransform(glm::vec3 position, glm::vec3 forward) {
    const glm::vec3 back = -glm::normalize(forward);
    const glm::vec3 level = glm::cross(glm::vec3(0, 1, 0), back);
    const glm::vec3 right = glm::length(level) > 1e-5f ? glm::normalize(level) : glm::vec3(1, 0, 0);
    return {glm::vec4(right, 0), glm::vec4(glm::cross(back, right), 0), glm::vec4(back, 0), glm::vec4(position, 1)};
}

glm::mat4 Camera::toWorld() const {
    return aimedTransform(eye, glm::normalize(target - eye));
}

glm::vec2 Camera::clipRange(const Bounds& bounds) const {
    const auto centreDepth = float(glm::dot(glm::dvec3(bounds.centre()) - eye, glm::normalize(target - eye)));
    const float reach = bounds.radius() * 1.25f;
    const float farthest = std::max(centreDepth + reach, reach * 0.01f);
    return {std::max(centreDepth - reach, farthest * 5e-4f), farthest};
}

glm::mat4 Camera::projection(double aspect, const Bounds& bounds) const {
    const glm::dvec2 range = clipRange(bounds);
    if (isOrthographic()) {
        const glm::dvec2 half = glm::dvec2(aspect, 1) * orthoHeight / 2.0;
        return glm::ortho(-half.x, half.x, -half.y, half.y, range.x, range.y);
    }
    return glm::perspective(glm::radians(fov), aspect, range.x, range.y);
}

Ray Camera::rayThrough(glm::dvec2 point, double aspect) const {
    const glm::dmat3 axes(toWorld());
    const glm::dvec3 across = axes * glm::dvec3((point.x - 0.5) * aspect, 0.5 - point.y, 0) * heightAtTarget(*this);
    const glm::dvec3 origin = isOrthographic() ? eye + across : eye;
    return {origin, glm::normalize(target + across - origin)};
}

void Camera::orbit(double azimuthDegrees, double elevationDegrees) {
    const glm::dvec3 back = glm::normalize(eye - target);
    const double azimuth = glm::degrees(std::atan2(back.x, back.z)) + azimuthDegrees;
    const double elevation = std::clamp(glm::degrees(std::asin(back.y)) + elevationDegrees, -89.0, 89.0);
    eye = target + directionFrom(azimuth, elevation) * glm::distance(eye, target);
}

void Camera::orbitAbout(glm::dvec3 pivot, double azimuthDegrees, double elevationDegrees) {
    const glm::dvec3 seen = (pivot - eye) * glm::dmat3(toWorld());
    orbit(azimuthDegrees, elevationDegrees);
    if (pivot == target) {
        return;
    }
    const glm::dvec3 shift = pivot - (eye + glm::dmat3(toWorld()) * seen);
    eye += shift;
    target += shift;
}

void Camera::zoomAbout(glm::dvec3 pivot, double factor) {
    const glm::dvec3 forward = glm::normalize(target - eye);
    const double depth = glm::dot(pivot - eye, forward);
    const glm::dvec3 aside = pivot - eye - forward * depth;
    if (!isOrthographic() && depth > 0) {
        target = eye + forward * depth;
    }
    zoom(factor);
    eye += aside * (1 - factor);
    target += aside * (1 - factor);
}

void Camera::walk(glm::dvec3 step) {
    const glm::dvec3 right(toWorld()[0]);
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 move = glm::dmat3(right, up, glm::cross(right, up)) * step;
    eye += move;
    target += move;
}

void Camera::setLens(double millimetres) {
    setOrthographic(true);
    fov = glm::degrees(2 * std::atan(12 / millimetres));
    setOrthographic(false);
}

void Camera::pan(glm::dvec2 shift) {
    const glm::dvec3 move = glm::dmat3(toWorld()) * glm::dvec3(-shift.x, shift.y, 0) * heightAtTarget(*this);
    eye += move;
    target += move;
}

void Camera::zoom(double factor) {
    if (isOrthographic()) {
        orthoHeight *= factor;
    } else {
        eye = target + (eye - target) * factor;
    }
}

void Camera::setOrthographic(bool orthographic) {
    if (!orthographic) {
        eye = target + glm::normalize(eye - target) * heightAtTarget(*this) / (2 * halfSlope(*this));
    }
    orthoHeight = orthographic ? heightAtTarget(*this) : 0;
}

void Camera::frame(const std::vector<glm::vec3>& points, double aspect) {
    constexpr double margin = 1.14;
    Bounds bounds;
    for (const glm::vec3 point : points) {
        bounds.add(point);
    }
    const glm::dmat3 axes(toWorld());
    target = bounds.centre();
    double distance = bounds.radius();
    double halfHeight = bounds.radius() * 0.01;
    for (const glm::vec3 point : points) {
        const glm::dvec3 local = (glm::dvec3(point) - target) * axes;
        const double reach = std::max(std::abs(local.x) / aspect, std::abs(local.y)) * margin;
        halfHeight = std::max(halfHeight, reach);
        distance = std::max(distance, local.z + reach / halfSlope(*this));
    }
    orthoHeight = isOrthographic() ? halfHeight * 2 : 0;
    eye = target + axes[2] * distance;
}

} // namespace celsmith
