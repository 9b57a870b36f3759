#include "tests/support/pixels.h"

#include <QLineF>

namespace celsmith {
namespace {

void forEachPixel(const QRect& area, const std::function<void(QPoint)>& visit) {
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            visit({x, y});
        }
    }
}

} // namespace

int difference(QRgb a, QRgb b) {
    return std::max(Color::fromRgb(a).distanceTo(Color::fromRgb(b)), std::abs(qAlpha(a) - qAlpha(b)));
}

glm::vec3 linearOf(QRgb pixel) {
    return srgbToLinear(glm::vec3(qRed(pixel), qGreen(pixel), qBlue(pixel)) / 255.0f);
}

QRgb encoded(glm::vec3 linear) {
    const glm::ivec3 channels = glm::round(linearToSrgb(glm::clamp(linear, 0.0f, 1.0f)) * 255.0f);
    return qRgb(channels.r, channels.g, channels.b);
}

glm::vec4 texelOf(const QImage& buffer, QPoint pixel) {
    return reinterpret_cast<const glm::vec4*>(buffer.constScanLine(pixel.y()))[pixel.x()];
}

QImage paintImage(QSize size, const std::function<glm::vec3(QPoint)>& paint) {
    QImage image(size, QImage::Format_ARGB32);
    forEachPixel(image.rect(), [&](QPoint at) { image.setPixel(at, encoded(paint(at))); });
    return image;
}

int countPixels(const QImage& image, const PixelTest& test, QRect area) {
    int count = 0;
    forEachPixel(area.isNull() ? image.rect() : area & image.rect(),
                 [&](QPoint at) { count += int(test(image.pixel(at))); });
    return count;
}

int countDifferences(const QImage& a, const QImage& b, int tolerance) {
    int count = 0;
    forEachPixel(a.rect(), [&](QPoint at) { count += int(difference(a.pixel(at), b.pixel(at)) > tolerance); });
    return count;
}

double shareAlike(const QImage& a, const QImage& b) {
    int covered = 0;
    forEachPixel(a.rect(), [&](QPoint at) { covered += int(a.pixel(at) != 0xff00ff00 || b.pixel(at) != 0xff00ff00); });
    return 1 - double(countDifferences(a, b, 4)) / covered;
}

QSet<QRgb> colorsIn(const QImage& image) {
    QSet<QRgb> colors;
    forEachPixel(image.rect(), [&](QPoint at) { colors << image.pixel(at); });
    return colors;
}

QRect extentOf(const QImage& image, const PixelTest& test) {
    QRect extent;
    forEachPixel(image.rect(), [&](QPoint at) { extent |= test(image.pixel(at)) ? QRect(at, at) : QRect(); });
    return extent;
}

double lengthAlong(const QImage& image, QPointF from, QPointF to, const PixelTest& test) {
    constexpr double step = 0.05;
    const QLineF walk(from, to);
    double length = 0;
    for (int i = 0; i * step < walk.length(); ++i) {
        const QPointF point = walk.pointAt(i * step / walk.length());
        const QPoint pixel(int(std::floor(point.x())), int(std::floor(point.y())));
        length += image.valid(pixel) && test(image.pixel(pixel)) ? step : 0;
    }
    return length;
}

int changesInRow(const QImage& image, int row) {
    int changes = 0;
    for (int x = 1; x < image.width(); ++x) {
        changes += int(image.pixel(x, row) != image.pixel(x - 1, row));
    }
    return changes;
}

double shareWithinAPixel(const QImage& a, const QImage& b) {
    int near = 0;
    forEachPixel(a.rect(), [&](QPoint at) {
        near += int(isBlack(a.pixel(at)) && countPixels(b, isBlack, {at - QPoint(1, 1), QSize(3, 3)}) > 0);
    });
    return double(near) / std::max(countPixels(a, isBlack), 1);
}

} // namespace celsmith
