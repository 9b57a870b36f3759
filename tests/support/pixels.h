#pragma once

#include "core/base/color.h"

#include <QImage>
#include <QSet>

#include <functional>

namespace celsmith {

using PixelTest = std::function<bool(QRgb)>;

inline bool isBlack(QRgb pixel) {
    return pixel == 0xff000000;
}

/// The largest difference in any channel.
int difference(QRgb a, QRgb b);
glm::vec3 linearOf(QRgb pixel);
QRgb encoded(glm::vec3 linear);

/// Of an image of 32-bit floats.
glm::vec4 texelOf(const QImage& buffer, QPoint pixel);
/// An image whose pixels `paint` gives in linear light.
QImage paintImage(QSize size, const std::function<glm::vec3(QPoint)>& paint);

int countPixels(const QImage& image, const PixelTest& test, QRect area = {});
int countDifferences(const QImage& a, const QImage& b, int tolerance = 0);
/// Of the pixels that are not pure green in either picture, the share within 4/255.
double shareAlike(const QImage& a, const QImage& b);
QSet<QRgb> colorsIn(const QImage& image);
/// The smallest rectangle that holds every pixel that passes.
QRect extentOf(const QImage& image, const PixelTest& test);
/// The length of the pixels that pass, along a straight walk.
double lengthAlong(const QImage& image, QPointF from, QPointF to, const PixelTest& test);
/// How often the colour changes along a row.
int changesInRow(const QImage& image, int row);
/// The share of the set pixels of `a` that have one of `b` within a pixel. Both are masks: black is set.
double shareWithinAPixel(const QImage& a, const QImage& b);

} // namespace celsmith
