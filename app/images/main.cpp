// celsmith-images: decodes one image of a kind that Qt does not. OpenImageIO and what it links take longer to load
// than all of Celsmith, so it is a program of its own, started only for such an image.
//
// Receives the file's bytes and the largest side allowed. Sends the size; a cause, or an empty one; and then the
// pixels for use as a colour and, where they differ, as data.

#include "core/base/color.h"
#include "core/import/helper_process.h"
#include "core/import/pipe_stream.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

using namespace celsmith;

namespace {

std::unique_ptr<OIIO::ImageInput> openByContent(OIIO::Filesystem::IOMemReader& bytes) {
    OIIO::ImageSpec options;
    options["oiio:UnassociatedAlpha"] = 1;
    OIIO::attribute("dds:bc5normal", 1);
    // TGA has no signature, so it comes after those that have.
    for (const char* format : {"psd", "dds", "openexr", "hdr", "targa", "ico"}) {
        bytes.seek(0);
        auto input = OIIO::ImageInput::create(format);
        if (OIIO::ImageSpec found; input && input->set_ioproxy(&bytes) && input->open(format, found, options)) {
            return input;
        }
        std::ignore = input ? input->geterror() : OIIO::geterror();
    }
    return nullptr;
}

/// A texel of one to four channels, as red, green, blue and alpha.
glm::vec4 rgbaOf(const float* texel, const OIIO::ImageSpec& spec) {
    const bool hasAlpha = spec.alpha_channel > 0;
    const int colors = hasAlpha ? spec.alpha_channel : spec.nchannels;
    const glm::vec3 color =
        colors == 1 ? glm::vec3(texel[0]) : glm::vec3(texel[0], texel[1], colors > 2 ? texel[2] : 0);
    return {color, hasAlpha ? texel[spec.alpha_channel] : 1};
}

void store(QImage& image, int x, int y, glm::vec4 texel) {
    reinterpret_cast<glm::u8vec4*>(image.scanLine(y))[x] = glm::clamp(texel, 0.0f, 1.0f) * 255.0f + 0.5f;
}

Result<std::pair<QImage, QImage>> pixelsOf(OIIO::ImageInput& input) {
    const OIIO::ImageSpec spec = input.spec();
    const std::string format = input.format_name();
    const bool isLinear = spec.format.is_floating_point() && format != "psd";
    const size_t rowLength = size_t(spec.width) * size_t(spec.nchannels);
    // Tiles can be read only in whole rows of them.
    const int rowsAtOnce = spec.tile_height > 0 ? spec.tile_height : 64;
    std::vector<float> rows(rowLength * size_t(rowsAtOnce));
    QImage color(spec.width, spec.height, QImage::Format_RGBA8888);
    QImage data = isLinear ? color.copy() : QImage();
    for (int top = 0; top < spec.height; top += rowsAtOnce) {
        const int end = std::min(top + rowsAtOnce, spec.height);
        const auto type = OIIO::TypeDesc::FLOAT;
        const bool wasRead =
            spec.tile_height > 0
                ? input.read_tiles(0, 0, spec.x, spec.x + spec.width, spec.y + top, spec.y + end, 0, 1, 0,
                                   spec.nchannels, type, rows.data())
                : input.read_scanlines(0, 0, spec.y + top, spec.y + end, 0, 0, spec.nchannels, type, rows.data());
        if (!wasRead || color.isNull()) {
            return failure("it is damaged or cut short");
        }
        for (int y = top; y < end; ++y) {
            for (int x = 0; x < spec.width; ++x) {
                glm::vec4 texel = rgbaOf(&rows[size_t(y - top) * rowLength + size_t(x) * size_t(spec.nchannels)], spec);
                if (isLinear) {
                    store(data, x, y, texel);
                    // EXR's colours are multiplied by their alpha.
                    const float alpha = format == "openexr" && texel.a > 0 ? texel.a : 1;
                    texel = {linearToSrgb(glm::clamp(glm::vec3(texel) / alpha, 0.0f, 1.0f)), texel.a};
                }
                store(color, x, y, texel);
            }
        }
    }
    return std::pair(color, data);
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): the parent reports a crash.
    ParentPipe parent;
    QByteArray bytes;
    int largestSide = 0;
    Receiver<ParentPipe>{parent}(bytes, largestSide);
    ParentPipe::endWithParent();

    OIIO::Filesystem::IOMemReader memory(bytes.constData(), size_t(bytes.size()));
    const auto input = openByContent(memory);
    const QSize size = input ? QSize(input->spec().width, input->spec().height) : QSize();
    Sender<ParentPipe> sender(parent);
    sender.send(size);
    if (!input) {
        sender.send(QString("it is damaged, or of a kind that Celsmith does not read"));
    } else if (std::max(size.width(), size.height()) <= largestSide) {
        auto pixels = pixelsOf(*input);
        sender.send(pixels.error_or(QString()).message, pixels.value_or(std::pair<QImage, QImage>()));
    }
    parent.flush();
    std::_Exit(EXIT_SUCCESS);
}
