#include "core/look/light_levels.h"

#include <algorithm>
#include <numeric>

namespace celsmith {
namespace {

double tidy(double level) {
    return std::clamp(std::round(level * 1000) / 1000, bandRange.x, bandRange.y);
}

} // namespace

double levelAtShare(const LightLevels& levels, double share) {
    return levels[size_t(share * double(levels.size() - 1))];
}

// Otsu's method: the split with the largest variance between its two groups.
double fitThreshold(const LightLevels& levels) {
    const double total = std::accumulate(levels.begin(), levels.end(), 0.0);
    double below = 0;
    double bestSpread = 0;
    double best = levels.front() / 2;
    for (size_t i = 1; i < levels.size(); ++i) {
        below += levels[i - 1];
        const glm::dvec2 counts(i, levels.size() - i);
        const double apart = (total - below) / counts.y - below / counts.x;
        if (const double spread = counts.x * counts.y * apart * apart;
            levels[i] > levels[i - 1] && spread > bestSpread) {
            bestSpread = spread;
            best = (levels[i - 1] + levels[i]) / 2;
        }
    }
    return tidy(best);
}

Bands fitBands(Bands bands, const LightLevels& levels) {
    const double low = levelAtShare(levels, 0.01);
    const double high = levels.back() * 1.05 + 0.001;
    for (size_t i = 0; i < bands.size(); ++i) {
        bands[i].threshold = tidy(glm::mix(high, low, double(i) / double(bands.size())));
    }
    return bands;
}

} // namespace celsmith
