#include "render/output/layers.h"

#include "core/compile/host/contract.h"
#include "core/look/pass_looks.h"
#include "render/output/layer_sums.h"

namespace celsmith {
namespace {

constexpr qint64 mostPixelsWithPasses = qint64(8192) * 8192;

/// One of the pictures that are rendered in step, so that their samples fall on the same places.
struct Rendering {
    Rendering(Gpu& gpu, Sides sides, bool isTransparent)
        : sides(std::move(sides)), isTransparent(isTransparent), view(gpu) {}

    Sides sides;
    bool isTransparent;
    Comparison view;
};

glm::vec4 texelOf(const QImage& floats, QPoint place) {
    return reinterpret_cast<const glm::vec4*>(floats.constScanLine(place.y()))[place.x()];
}

class LayerRenderer {
public:
    LayerRenderer(StillRenderer& renderer, const Camera& camera)
        : m_renderer(renderer), m_options(renderer.options()), m_camera(camera),
          m_picture(size_t(m_options.size.width()) * size_t(m_options.size.height()), glm::vec4(0)) {}

    void prepareAlone() { add(Picture, m_renderer.sides(), m_options.transparent); }

    void preparePasses() {
        const Look& look = m_renderer.compiled().look;
        const Look bare = withoutAnyLines(look);
        const Look lit = asLitMask(look);
        bake(Picture, look, "final", m_options.transparent);
        bake(Lines, look, "lines", true);
        bake(Bare, bare, "final", m_options.transparent);
        bake(Matte, withoutHighlights(bare), "final", m_options.transparent);
        bake(Lit, lit, "final", true);
        bake(Unshadowed, withoutCastShadows(lit), "final", true);
        bake(Normals, bare, "normal", true);
        m_sums.emplace(m_renderer.compiled(), m_camera, m_options.size, m_options.samples);
    }

    Result<FloatImage> render(const std::vector<Tile>& tiles, const Progress& progress) {
        for (size_t i = 0; i < tiles.size(); ++i) {
            m_tile = tiles[i];
            m_target = Target(m_renderer.gpu(), m_tile.drawn.size(), {QRhiTexture::RGBA32F});
            for (int sample = 0; m_status && sample < m_options.samples; ++sample) {
                if (!partOf(progress, i, tiles.size())(double(sample) / m_options.samples)) {
                    return failure(cancellation());
                }
                addSample(sample == 0);
            }
        }
        return m_status.transform([&] { return finish(); });
    }

private:
    enum Role { Picture, Lines, Bare, Matte, Lit, Unshadowed, Normals };

    void add(Role role, const Sides& sides, bool isTransparent) {
        m_renderings.try_emplace(role, m_renderer.gpu(), sides, isTransparent);
    }

    /// With every buffer, whether its screen chain reads it or not. The renderings then share their shaders too.
    void bake(Role role, const Look& look, const QString& view, bool isTransparent) {
        m_status =
            m_status
                .and_then([&] {
                    return compileLook(look, m_renderer.compiled().scene, m_renderer.images(), view, m_options.floor);
                })
                .and_then([&](CompiledScene compiled) {
                    const auto plan = std::make_shared<ScenePlan>(*compiled.plan);
                    plan->screen.buffers = contract().buffers | std::views::transform(&Contract::Buffer::name) |
                                           std::ranges::to<QStringList>();
                    compiled.plan = plan;
                    return bakeScene(compiled, m_renderer.shaders());
                })
                .transform([&](const SharedBake& baked) { add(role, {baked}, isTransparent); });
    }

    QImage read(QRhiTexture* texture) {
        const auto image = m_status.and_then([&] { return m_renderer.read(texture); });
        m_status = image.transform([](const QImage&) {});
        return image.value_or(QImage());
    }

    QImage bufferOf(Role role, const QString& name) {
        QImage image = read(m_renderings.at(role).view.after().buffer(name));
        if (image.format() == QImage::Format_RGBA16FPx4) {
            const QImage halves = std::exchange(image, QImage(image.size(), QImage::Format_RGBA32FPx4));
            qFloatFromFloat16(reinterpret_cast<float*>(image.bits()),
                              reinterpret_cast<const qfloat16*>(halves.constBits()), halves.sizeInBytes() / 2);
        }
        return image;
    }

    QImage nextSampleOf(Role role) {
        m_status = m_status.and_then([&] {
            return m_renderer.inFrame([&](QRhiCommandBuffer& commands) {
                auto& [sides, isTransparent, view] = m_renderings.at(role);
                view.aim(sides, m_camera, {m_options.size, m_tile.drawn}, m_options.split);
                view.addSample(commands, m_options.samples, m_options.samples > 1, false);
                view.display(commands, *m_target.target, {.transparent = isTransparent, .isLinearSample = true});
            });
        });
        m_renderer.gpu().takeSteps();
        return read(m_target.texture());
    }

    /// `visit` gets the pixel's index in the picture, and its place in the tile.
    void forEachPixel(const auto& visit) const {
        for (int y = m_tile.kept.top(); m_status && y <= m_tile.kept.bottom(); ++y) {
            for (int x = m_tile.kept.left(); x <= m_tile.kept.right(); ++x) {
                visit(size_t(y) * size_t(m_options.size.width()) + size_t(x), QPoint(x, y) - m_tile.drawn.topLeft());
            }
        }
    }

    void addSample(bool isFirst) {
        const QImage picture = nextSampleOf(Picture);
        forEachPixel([&](size_t pixel, QPoint at) { m_picture[pixel] += texelOf(picture, at); });
        if (!m_sums || !m_status) {
            return;
        }
        const QImage geometry = bufferOf(Picture, "geometry");
        const QImage lines = nextSampleOf(Lines);
        const QImage bare = nextSampleOf(Bare);
        const QImage base = bufferOf(Bare, "base");
        const QImage matte = nextSampleOf(Matte);
        const QImage lit = nextSampleOf(Lit);
        const QImage unshadowed = nextSampleOf(Unshadowed);
        forEachPixel([&](size_t pixel, QPoint at) {
            m_sums->add(pixel, {texelOf(picture, at), texelOf(geometry, at), texelOf(lines, at).a, texelOf(bare, at),
                                texelOf(matte, at), texelOf(base, at), texelOf(lit, at), texelOf(unshadowed, at)});
        });
        if (isFirst) {
            addSurfaces();
        }
    }

    void addSurfaces() {
        const QImage normals = nextSampleOf(Normals);
        const QImage geometry = bufferOf(Normals, "geometry");
        forEachPixel([&](size_t pixel, QPoint at) {
            // This undoes `viewNormal`, which leaves out the ground.
            const glm::vec4 shown = texelOf(normals, at);
            const glm::vec3 normal =
                shown.a > 0 ? glm::normalize(linearToSrgb(shown) * 2.0f - 1.0f) : glm::vec3(0, 1, 0);
            const float depth = texelOf(geometry, at).x;
            m_sums->setSurface(pixel, depth > 0 ? depth : depthOfNothing, depth > 0 ? normal : glm::vec3(0));
        });
    }

    FloatImage finish() {
        FloatImage image{m_options.size, {}, {{"colorInteropID", "lin_rec709_scene"}}};
        for (int i = 0; i < 4; ++i) {
            image.channels[QChar::fromLatin1("RGBA"[i])] =
                m_picture | std::views::transform([&](glm::vec4 sum) { return sum[i] / float(m_options.samples); }) |
                std::ranges::to<std::vector>();
        }
        if (m_sums) {
            m_sums->moveInto(image);
        }
        return image;
    }

    StillRenderer& m_renderer;
    StillOptions m_options;
    Camera m_camera;
    Result<> m_status; ///< After a failure, each step does nothing.
    std::map<Role, Rendering> m_renderings;
    Tile m_tile;
    Target m_target;
    std::vector<glm::vec4> m_picture;
    std::optional<LayerSums> m_sums;
};

} // namespace

Result<FloatImage> renderLayers(StillRenderer& renderer, const Camera& camera, bool hasPasses,
                                const Progress& progress) {
    const StillOptions& options = renderer.options();
    if (hasPasses && options.view != "final") {
        return failure("EXR passes are of the final picture, and of no other view");
    }
    if (options.view == "split" && options.split.mode == Split::Difference) {
        return failure("the difference of two pictures is written only as PNG");
    }
    if (hasPasses && qint64(options.size.width()) * options.size.height() > mostPixelsWithPasses) {
        return failure("EXR passes can have at most as many pixels as 8192x8192");
    }
    try {
        LayerRenderer layers(renderer, camera);
        hasPasses ? layers.preparePasses() : layers.prepareAlone();
        // Seven renderings share the device's memory.
        constexpr int largestTileWithPasses = 2048;
        return renderer
            .tiles(camera, std::min(options.largestTile, hasPasses ? largestTileWithPasses : largestStillSide))
            .and_then([&](const std::vector<Tile>& tiles) { return layers.render(tiles, progress); });
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory for a picture of this size");
    }
}

} // namespace celsmith
