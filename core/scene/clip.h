#pragma once

#include <QString>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <vector>

namespace celsmith {

/// Keys in order of time, in seconds, with straight lines between them.
template <typename T>
struct Track {
    std::vector<float> times;
    std::vector<T> values;

    T at(float time, const T& fallback) const {
        if (times.empty()) {
            return fallback;
        }
        const auto next = size_t(std::ranges::upper_bound(times, time) - times.begin());
        if (next == 0 || next == times.size()) {
            return next == 0 ? values.front() : values.back();
        }
        const float share = (time - times[next - 1]) / (times[next] - times[next - 1]);
        if constexpr (std::is_same_v<T, glm::quat>) {
            return glm::slerp(values[next - 1], values[next], share);
        } else {
            return glm::mix(values[next - 1], values[next], share);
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
