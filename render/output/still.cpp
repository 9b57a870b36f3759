#include "render/output/still.h"

#include "core/look/presets/derived_looks.h"
#include "render/gpu/abilities.h"
#include "render/gpu/autorelease_pool.h"
#include "render/shaders/warm_up.h"

namespace celsmith {

namespace {

/// Tiles start on multiples of this, which keeps the blocks of every screen pass in step.
constexpr int blockSide = 24;

/// Qt's own conversion goes through premultiplied colour, and so loses that of faint pixels.
QImage inSixteenBits(const QImage& floats) {
    QImage image(floats.size(), QImage::Format_RGBA64);
    const auto* values = reinterpret_cast<const float*>(floats.constBits());
    std::transform(values, values + image.sizeInBytes() / 2, reinterpret_cast<quint16*>(image.bits()),
                   [](float value) { return quint16(std::lround(std::clamp(value, 0.0f, 1.0f) * 65535)); });
    return image;
}

} // namespace

Progress partOf(const Progress& whole, size_t part, size_t parts) {
    return [=](double done) { return !whole || whole((double(part) + done) / double(parts)); };
}

StillRenderer::StillRenderer(Device& device)
    : m_gpu(device.rhi()), m_shaders(device.rhi().backend()), m_comparison(m_gpu) {}

Result<> StillRenderer::prepare(const Look& look, const std::shared_ptr<const Scene>& scene,
                                const StillOptions& options) {
    m_options = options;
    const bool compares = options.view == "before" || options.view == "split";
    m_sides.before = nullptr;
    return bakeSides(look, [&](const Look& side, const SharedBake&) {
        return bakeLook(side, scene, m_images, m_shaders, compares ? "final" : options.view, options.floor);
    });
}

Result<> StillRenderer::update(const Look& look, const std::optional<Look>& before) {
    if (before) {
        m_options.before = before;
    }
    return bakeSides(
        look, [this](const Look& side, const SharedBake& last) { return rebakeLook(last, side, m_images, m_shaders); });
}

Result<> StillRenderer::bakeSides(const Look& look,
                                  const std::function<Result<SharedBake>(const Look&, const SharedBake&)>& bake) {
    const auto bakeInto = [&](SharedBake& side, const Look& shown) {
        return bake(shown, side).and_then([&](const SharedBake& baked) {
            return baked->compiled.checkNodes().transform([&] { side = baked; });
        });
    };
    if (m_options.view != "before" && m_options.view != "split") {
        return bakeInto(m_sides.after, look);
    }
    Look before = m_options.before ? *m_options.before : asImported(look);
    takeStaging(before, look);
    if (m_options.view == "before") {
        return bakeInto(m_sides.after, before);
    }
    return bakeInto(m_sides.after, look).and_then([&] { return bakeInto(m_sides.before, before); });
}

void StillRenderer::aim(const Camera& camera) {
    m_comparison.aim(m_sides, camera, Crop::of(m_options.size), m_options.split);
}

/// How far past a tile the screen chain looks.
int StillRenderer::overlap(const Camera& camera) const {
    const double height = m_options.size.height();
    double pixels = 0;
    for (const auto& side : {m_sides.after, m_sides.before}) {
        if (side) {
            const CompiledScene& compiled = side->compiled;
            const double nearest = camera.isOrthographic() ? 1 : camera.clipRange(compiled.bounds()).x;
            const double share = compiled.sumOf(compiled.screen().reachesInRadii) * compiled.subject().radius() *
                                 camera.projection(1, compiled.bounds())[1][1] / (2 * nearest);
            pixels = std::max(pixels, height * (compiled.sumOf(compiled.screen().reachesInPixels) / referenceHeight +
                                                std::min(share, 0.25)));
        }
    }
    return (int(pixels) / blockSide + 2) * blockSide;
}

Result<std::vector<Tile>> StillRenderer::tiles(const Camera& camera, int largestSide) const {
    const QRect whole({}, m_options.size);
    if (std::max(whole.width(), whole.height()) <= largestSide) {
        return std::vector<Tile>{{whole, whole}};
    }
    const int margin = overlap(camera);
    const int step = largestSide / 2 / blockSide * blockSide;
    if (std::min(step + 2 * margin, std::max(whole.width(), whole.height())) > largestOwnTexture) {
        return failure("the screen chain reaches too far for a picture of this size; lower the bloom's radius");
    }
    std::vector<Tile> tiles;
    for (int y = 0; y < whole.height(); y += step) {
        for (int x = 0; x < whole.width(); x += step) {
            const QRect kept = QRect(x, y, step, step) & whole;
            tiles.push_back({kept, kept.adjusted(-margin, -margin, margin, margin) & whole});
        }
    }
    return tiles;
}

QImage::Format StillRenderer::format() const {
    if (m_options.hasSixteenBits) {
        return m_options.transparent ? QImage::Format_RGBA64 : QImage::Format_RGBX64;
    }
    return m_options.transparent ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888;
}

Result<QImage> StillRenderer::picture(const Camera& camera, const Progress& progress) {
    const auto parts = tiles(camera, m_options.largestTile);
    if (!parts) {
        return failure(parts.error());
    }
    if (parts->size() == 1) {
        return render(camera, Crop::of(m_options.size), progress).and_then([&] { return read(); });
    }
    QImage image(m_options.size, format());
    if (image.isNull()) {
        return failure("there is not enough memory for a picture of this size");
    }
    const qsizetype pixelBytes = image.depth() / 8;
    for (size_t i = 0; i < parts->size(); ++i) {
        const auto [kept, drawn] = (*parts)[i];
        auto tile = render(camera, {m_options.size, drawn}, partOf(progress, i, parts->size())).and_then([&] {
            return read();
        });
        if (!tile) {
            return tile;
        }
        for (int y = kept.top(); y <= kept.bottom(); ++y) {
            std::copy_n(tile->constScanLine(y - drawn.y()) + (kept.x() - drawn.x()) * pixelBytes,
                        kept.width() * pixelBytes, image.scanLine(y) + kept.x() * pixelBytes);
        }
    }
    return image;
}

Result<> StillRenderer::render(const Camera& camera) {
    return render(camera, Crop::of(m_options.size), {}).and_then([&] {
        return inFrame([&](QRhiCommandBuffer& commands) { m_gpu.wait(commands, m_target.texture()); });
    });
}

Result<> StillRenderer::rehearse(const Sides& sides) {
    m_options = {.samples = 1, .smoothEdges = true, .split = {Split::Difference}};
    m_sides = {warmUpSceneOf(*sides.after), sides.before ? warmUpSceneOf(*sides.before) : nullptr};
    Camera camera;
    camera.frame(compiled().bounds().corners() | std::ranges::to<std::vector>(), 1);
    const QRect middle(QRect({}, m_options.size).center(), QSize(blockSide, blockSide));
    return render(camera, {m_options.size, middle}, {});
}

Result<> StillRenderer::render(const Camera& camera, const Crop& crop, const Progress& progress) {
    if (const auto texels = m_options.hasSixteenBits ? QRhiTexture::RGBA32F : QRhiTexture::RGBA8;
        m_target.size != crop.tile.size() || m_target.texture()->format() != texels) {
        m_target = Target(m_gpu, crop.tile.size(), {texels});
    }
    m_gpu.takeSteps();
    const int samples = m_options.samples;
    Result<> done;
    for (int sample = 1; done && sample <= samples; ++sample) {
        if (progress && !progress(double(sample - 1) / samples)) {
            return failure(cancellation());
        }
        done = inFrame([&](QRhiCommandBuffer& commands) {
            // Within the frame, so that a cancel leaves no uploads waiting.
            m_comparison.aim(m_sides, camera, crop, m_options.split);
            m_comparison.addSample(commands, samples, samples > 1 || m_options.smoothEdges,
                                   m_options.smoothEdges && samples == 1);
            if (sample == samples) {
                m_comparison.display(commands, *m_target.target, {m_options.smoothEdges, m_options.transparent});
            }
        });
    }
    return done;
}

Result<QImage> StillRenderer::read() {
    return read(m_target.texture()).transform([&](QImage image) {
        if (m_options.hasSixteenBits) {
            image = inSixteenBits(image);
        }
        image.reinterpretAsFormat(format());
        return image;
    });
}

Result<QImage> StillRenderer::readBuffer(const QString& name) {
    return read(m_comparison.after().buffer(name));
}

Result<QImage> StillRenderer::read(QRhiTexture* texture) {
    QRhiReadbackResult pixels;
    const auto done = inFrame([&](QRhiCommandBuffer& commands) {
        m_gpu.uploads().readBackTexture({texture}, &pixels);
        m_gpu.submitUploads(commands);
    });
    return done.transform([&] { return imageOf(pixels); });
}

Result<> StillRenderer::inFrame(const std::function<void(QRhiCommandBuffer&)>& record) {
    const AutoreleasePool pool;
    QRhiCommandBuffer* commands = nullptr;
    if (m_gpu.rhi().beginOffscreenFrame(&commands) == QRhi::FrameOpSuccess) {
        record(*commands);
        if (m_gpu.rhi().endOffscreenFrame() == QRhi::FrameOpSuccess) {
            return m_gpu.status();
        }
    }
    return failure("the graphics device failed to render a frame");
}

Painter painterOf(StillRenderer& renderer) {
    return [&renderer](const Look& look, const std::shared_ptr<const Scene>& scene, const Camera& camera, QSize size,
                       int samples) {
        return renderer.prepare(look, scene, {.size = size, .samples = samples}).and_then([&] {
            return renderer.picture(camera);
        });
    };
}

} // namespace celsmith
