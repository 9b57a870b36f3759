#include "render/output/match.h"

namespace celsmith {

Result<double> matchWith(const QImage& theirs, StillRenderer& renderer, const Look& look,
                         const std::shared_ptr<const Scene>& scene, const Camera& camera) {
    const auto picture = [&](bool transparent) {
        return renderer.prepare(look, scene, {.size = theirs.size(), .samples = 1, .transparent = transparent})
            .and_then([&] { return renderer.picture(camera); });
    };
    return picture(true).and_then([&](const QImage& coverage) {
        return picture(false).transform([&](const QImage& ours) {
            int counted = 0;
            int alike = 0;
            for (int y = 0; y < ours.height(); ++y) {
                for (int x = 0; x < ours.width(); ++x) {
                    const bool agrees =
                        Color::fromRgb(ours.pixel(x, y)).distanceTo(Color::fromRgb(theirs.pixel(x, y))) <= 4;
                    const bool counts = !agrees || qAlpha(coverage.pixel(x, y)) > 0;
                    counted += int(counts);
                    alike += int(counts && agrees);
                }
            }
            return counted > 0 ? double(alike) / counted : 1;
        });
    });
}

} // namespace celsmith
