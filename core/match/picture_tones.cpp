#include "core/match/picture_tones.h"

#include <map>

namespace celsmith {
namespace {

constexpr int largestSide = 1400;
constexpr size_t mostTones = 96;
/// In steps of 255: how far a JPEG strays within one flat colour.
constexpr float sameTone = 7;

glm::vec3 stepsAt(const QImage& picture, int x, int y) {
    const QRgb pixel = reinterpret_cast<const QRgb*>(
        picture.constScanLine(std::clamp(y, 0, picture.height() - 1)))[std::clamp(x, 0, picture.width() - 1)];
    return {qRed(pixel), qGreen(pixel), qBlue(pixel)};
}

float brightnessOf(glm::vec3 steps) {
    return float(qGray(int(steps.r), int(steps.g), int(steps.b)));
}

Color colorOf(glm::vec3 steps) {
    return Color::fromLinear(srgbToLinear(steps / 255.0f));
}

/// A JPEG blurs hue further than brightness.
float distanceDespiteBlur(glm::vec3 a, glm::vec3 b) {
    const float brighter = brightnessOf(a) - brightnessOf(b);
    return std::hypot(2 * brighter, 0.45f * glm::length(a - b - brighter));
}

float contrastRound(const QImage& picture, int x, int y) {
    float most = 0;
    for (const QPoint step : {QPoint(1, 0), {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        most =
            std::max(most, distanceDespiteBlur(stepsAt(picture, x, y), stepsAt(picture, x + step.x(), y + step.y())));
    }
    return most;
}

/// Colours by their bin, each as a sum with its count.
using Histogram = std::map<int, glm::dvec4>;

int binOf(glm::vec3 steps) {
    const glm::ivec3 bin(steps / 3.0f);
    return bin.r + 86 * (bin.g + 86 * bin.b);
}

/// The peaks, highest first, and for each bin the peak that it belongs to. Only the bins nearest to a peak give it its
/// colour.
std::pair<std::vector<glm::vec3>, std::map<int, int>> peaksOf(const Histogram& histogram) {
    std::vector<std::pair<int, glm::dvec4>> bins(histogram.begin(), histogram.end());
    std::ranges::stable_sort(bins, std::greater(), [](const auto& bin) { return bin.second.w; });
    std::vector<glm::dvec4> sums;
    std::map<int, int> peakOfBins;
    const auto meanOf = [](glm::dvec4 sum) { return glm::vec3(sum / sum.w); };
    for (const auto& [bin, sum] : bins) {
        const auto apart = [&](glm::dvec4 other) { return distanceDespiteBlur(meanOf(other), meanOf(sum)); };
        const auto nearest = std::ranges::min_element(sums, {}, apart);
        if (nearest != sums.end() && apart(*nearest) < 1.5f * sameTone) {
            *nearest += glm::distance(meanOf(*nearest), meanOf(sum)) < sameTone ? sum : glm::dvec4(0);
            peakOfBins[bin] = int(nearest - sums.begin());
        } else if (sums.size() < mostTones && sum.w >= 3) {
            peakOfBins[bin] = int(sums.size());
            sums.push_back(sum);
        }
    }
    return {sums | std::views::transform(meanOf) | std::ranges::to<std::vector>(), peakOfBins};
}

bool couldShade(Color lit, Color shade) {
    const float share =
        float(qGray(shade.red, shade.green, shade.blue) + 1) / float(qGray(lit.red, lit.green, lit.blue) + 1);
    return share > 0.3f && share < 0.96f && float(lit.distanceTo(shade)) > 2 * sameTone;
}

} // namespace

PictureTones::PictureTones(const QImage& picture) {
    const QImage small = (std::max(picture.width(), picture.height()) > largestSide
                              ? picture.scaled(largestSide, largestSide, Qt::KeepAspectRatio, Qt::SmoothTransformation)
                              : picture)
                             .convertToFormat(QImage::Format_RGB32);
    size = small.size();
    findTones(small);
    findPairs(small);
    findLines(small);
}

std::optional<size_t> PictureTones::toneAt(QPointF place) const {
    const QPoint pixel(qFloor(place.x() * size.width()), qFloor(place.y() * size.height()));
    const int tone = QRect({}, size).contains(pixel)
                         ? m_toneOfPixels[size_t(pixel.y()) * size_t(size.width()) + size_t(pixel.x())]
                         : -1;
    return tone < 0 ? std::nullopt : std::optional(size_t(tone));
}

void PictureTones::findTones(const QImage& picture) {
    Histogram flat;
    QRect edges;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const glm::vec3 steps = stepsAt(picture, x, y);
            const float contrast = contrastRound(picture, x, y);
            m_toneOfPixels.push_back(contrast < 2 * sameTone ? binOf(steps) : -1);
            if (contrast < 2 * sameTone) {
                flat[binOf(steps)] += glm::dvec4(steps, 1);
            } else if (contrast > 110) {
                edges |= QRect(x, y, 1, 1);
            }
        }
    }
    figure =
        QTransform::fromScale(1.0 / size.width(), 1.0 / size.height()).mapRect(QRectF(edges.adjusted(1, 1, -1, -1)));
    const auto [peaks, peakOfBins] = peaksOf(flat);
    std::ranges::transform(peaks, std::back_inserter(tones), colorOf);
    for (int& tone : m_toneOfPixels) {
        const auto found = peakOfBins.find(tone);
        tone = found == peakOfBins.end() ? -1 : found->second;
    }
}

void PictureTones::findPairs(const QImage& picture) {
    constexpr int widestTerminator = 14;
    std::map<std::pair<size_t, size_t>, int> borders;
    for (const bool goesDown : {false, true}) {
        const QSize lines = goesDown ? size.transposed() : size;
        for (int line = 0; line < lines.height(); ++line) {
            int last = -1;
            int lastAt = 0;
            float darkest = 255;
            for (int along = 0; along < lines.width(); ++along) {
                const QPoint at = goesDown ? QPoint(line, along) : QPoint(along, line);
                const int tone = m_toneOfPixels[size_t(at.y()) * size_t(size.width()) + size_t(at.x())];
                darkest = std::min(darkest, brightnessOf(stepsAt(picture, at.x(), at.y())));
                if (tone < 0) {
                    continue;
                }
                const auto greyOf = [this](int index) {
                    return qGray(tones[size_t(index)].red, tones[size_t(index)].green, tones[size_t(index)].blue);
                };
                if (last >= 0 && tone != last && along - lastAt < widestTerminator) {
                    const auto [shade, lit] = std::ranges::minmax({tone, last}, {}, greyOf);
                    borders[{lit, shade}] += int(darkest > float(greyOf(shade) - 14));
                }
                std::tie(last, lastAt, darkest) = std::tuple(tone, along, 255.0f);
            }
        }
    }
    for (const auto& [between, length] : borders) {
        if (length >= 5 && couldShade(tones[between.first], tones[between.second])) {
            pairs.push_back({between.first, between.second});
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), [&](const Pair& it) { return borders[{it.lit, it.shade}]; });
}

// A line is darker than both its sides. Only its middle shows its own colour, so the darker of those pixels count.
void PictureTones::findLines(const QImage& picture) {
    std::vector<glm::vec3> middles;
    const int reach = std::max(size.height() / 150, 3);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const auto at = [&](int right) { return brightnessOf(stepsAt(picture, x + right, y)); };
            if (at(0) + 40 < at(-reach) && at(0) + 40 < at(reach) && at(0) <= at(-1) && at(0) <= at(1)) {
                middles.push_back(stepsAt(picture, x, y));
            }
        }
    }
    if (std::cmp_greater(middles.size(), size.height() / 2)) {
        std::ranges::sort(middles, {}, brightnessOf);
        const auto darker = std::span(middles).subspan(middles.size() / 10, middles.size() / 2);
        lineColor = colorOf(std::ranges::fold_left(darker, glm::vec3(0), std::plus()) / float(darker.size()));
    }
}

} // namespace celsmith
