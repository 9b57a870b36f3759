#pragma once

#include "core/base/color.h"

#include <QImage>

namespace celsmith {

/// The flat colours of a cel-shaded picture, and how they lie against each other.
struct PictureTones {
    /// Two tones that meet with no line between them, and that could be one colour in light and in shade.
    struct Pair {
        size_t lit = 0;
        size_t shade = 0;
    };

    explicit PictureTones(const QImage& picture);

    /// At a place from (0, 0) to (1, 1). Nothing on a line or an edge, or outside the picture.
    std::optional<size_t> toneAt(QPointF place) const;

    std::vector<Color> tones; ///< The commonest first.
    std::vector<Pair> pairs;  ///< Those with the longest border first.
    std::optional<Color> lineColor;
    QRectF figure; ///< Round all that has edges, from (0, 0) to (1, 1).
    QSize size;

private:
    void findTones(const QImage& picture);
    void findPairs(const QImage& picture);
    void findLines(const QImage& picture);

    std::vector<int> m_toneOfPixels; ///< -1 for none.
};

} // namespace celsmith
