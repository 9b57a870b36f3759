#pragma once

#include <QString>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace celsmith {

enum class Interpolation { Linear, Step, Cubic };

/// Keys in order of time, in seconds.
template <typename T>
struct Track {
    std::vector<float> times;
    std::vector<T> values;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<std::array<T, 2>> slopes; ///< Of a cubic track, into and out of each key, by the second.

    T at(float time, const T& fallback) const {
        if (times.empty()) {
            return fallback;
        }
        const auto next = size_t(std::ranges::upper_bound(times, time) - times.begin());
        if (next == 0) {
            return values.front();
        }
        const size_t last = next - 1;
        if (next == times.size() || interpolation == Interpolation::Step) {
            return values[last];
        }
        const float span = times[next] - times[last];
        const float share = (time - times[last]) / span;
        constexpr bool isRotation = std::is_same_v<T, glm::quat>;
        if (interpolation == Interpolation::Cubic) {
            const float rest = 1 - share;
            const float eased = share * share * (3 - 2 * share);
            const T hermite = values[last] * (1 - eased) + values[next] * eased +
                              (slopes[last][1] * rest - slopes[next][0] * share) * (span * share * rest);
            if constexpr (isRotation) {
                return glm::normalize(hermite);
            }
            return hermite;
        }
        if constexpr (isRotation) {
            return glm::slerp(values[last], values[next], share);
        } else {
            return glm::mix(values[last], values[next], share);
        }
    }
};

struct Clip {
    struct Motion {
        int object = 0;
        Track<glm::vec3> translation;
        Track<glm::quat> rotation;
        Track<glm::vec3> scale;
    };

    QString name;
    float duration = 0;
    std::vector<Motion> motions;
    std::vector<std::pair<size_t, Track<float>>> shapes; ///< By index into the scene's blend shapes.
};

} // namespace celsmith
