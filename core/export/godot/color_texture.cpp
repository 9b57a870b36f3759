#include "core/export/godot/color_texture.h"

#include "core/base/color.h"
#include "core/base/files.h"

#include <QDataStream>

#include <array>

namespace celsmith::godot {
namespace {

QImage halved(const QImage& image) {
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i) {
        linear[i] = srgbToLinear(glm::vec3(float(i) / 255)).r;
    }
    QImage half(std::max(image.width() / 2, 1), std::max(image.height() / 2, 1), QImage::Format_RGBA8888);
    for (int y = 0; y < half.height(); ++y) {
        uchar* out = half.scanLine(y);
        for (int x = 0; x < half.width(); ++x) {
            glm::vec4 sum(0);
            for (int corner = 0; corner < 4; ++corner) {
                const qsizetype column =
                    std::min<qsizetype>(qsizetype(x) * image.width() / half.width() + corner % 2, image.width() - 1);
                const int row = std::min(y * image.height() / half.height() + corner / 2, image.height() - 1);
                const uchar* texel = image.constScanLine(row) + 4 * column;
                sum += glm::vec4(linear[texel[0]], linear[texel[1]], linear[texel[2]], texel[3]);
            }
            const Color mean = Color::fromLinear(sum / 4.0f);
            out =
                std::ranges::copy(std::array{mean.red, mean.green, mean.blue, uchar(std::lround(sum.a / 4))}, out).out;
        }
    }
    return half;
}

} // namespace

// The layout is that which CompressedTexture2D::_load_data and load_image_from_file read.
QByteArray colorTexture(const QImage& pixels) {
    std::vector<QImage> levels{pixels};
    while (levels.back().size() != QSize(1, 1)) {
        levels.push_back(halved(levels.back()));
    }
    constexpr quint32 version = 1;
    constexpr quint32 hasMipmaps = 1U << 23U;
    constexpr quint32 unused = 0;
    constexpr quint32 storedAsPng = 1;
    constexpr quint32 rgba8 = 5;
    QByteArray file;
    QDataStream stream(&file, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.writeRawData("GST2", 4);
    stream << version << quint32(pixels.width()) << quint32(pixels.height()) << hasMipmaps << unused << unused << unused
           << unused;
    stream << storedAsPng << quint16(pixels.width()) << quint16(pixels.height()) << quint32(levels.size() - 1) << rgba8;
    for (const QImage& level : levels) {
        // A QByteArray is written with its length before it.
        stream << QByteArray("PNG " + encodePng(level));
    }
    return file;
}

} // namespace celsmith::godot
