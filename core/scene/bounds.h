#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>

namespace celsmith {

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    bool isEmpty() const { return low.x > high.x; }
    glm::vec3 size() const { return isEmpty() ? glm::vec3(0) : high - low; }
    glm::vec3 centre() const { return isEmpty() ? glm::vec3(0) : (low + high) * 0.5f; }
    float radius() const { return isEmpty() ? 1.0f : glm::max(glm::length(size()) * 0.5f, 1e-9f); }

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }

    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    std::array<glm::vec3, 8> corners() const {
        std::array<glm::vec3, 8> points{};
        for (unsigned i = 0; i < points.size(); ++i) {
            points[i] = centre() + size() * (glm::vec3(i & 1U, (i >> 1U) & 1U, i >> 2U) - 0.5f);
        }
        return points;
    }

    Bounds transformed(const glm::mat4& transform) const {
        Bounds moved;
        for (const glm::vec3 corner : corners()) {
            moved.add(glm::vec3(transform * glm::vec4(corner, 1)));
        }
        return moved;
    }

    bool operator==(const Bounds&) const = default;
};

} // namespace celsmith
