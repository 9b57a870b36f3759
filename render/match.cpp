#include "render/match.h"

namespace celsmith {

Result<double> matchWith(const QImage& theirs, Device& device, const Look& look,
                         const std::shared_ptr<const Scene>& scene, const Camera& camera) {
    StillRenderer renderer(device);
    const auto picture = [&](bool transparent) {
        return renderer.prepare(look, scene, {.size = theirs.size(), .samples = 1, .transparent = transparent})
            .and_then([&] { return renderer.render(camera); })
            .and_then([&] { return renderer.read(); });
    };
    return picture(true).and_then([&](const QImage& coverage) {
        return picture(false).transform([&](const QImage& ours) {
            int counted = 0;
            int alike = 0;
            for (int y = 0; y < ours.height(); ++y) {
                for (int x = 0; x < ours.width(); ++x) {
                    const QRgb a = ours.pixel(x, y);
                    const QRgb b = theirs.pixel(x, y);
                    const bool agrees = std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                                                  std::abs(qBlue(a) - qBlue(b))}) <= 4;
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
