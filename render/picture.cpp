#include "render/picture.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace celsmith {
namespace {

int coprimeNear(int total, double fraction) {
    int step = std::max(int(std::lround(total * fraction)), 1);
    while (std::gcd(step, total) != 1) {
        ++step;
    }
    return step;
}

/// A lattice with one sample in every row and column of the pixel, taken in an order that spreads early ones out.
glm::vec2 samplePlace(int index, int total) {
    const int x = index * coprimeNear(total, 0.382) % total;
    const int y = x * coprimeNear(total, 0.28) % total;
    return glm::fract(glm::vec2(x, y) / float(total) + 0.5f) - 0.5f;
}

} // namespace

Picture::Picture(Gpu& gpu)
    : m_gpu(gpu), m_shadows(gpu), m_surfaces(gpu), m_chain(gpu), m_restart(gpu),
      m_accumulate(gpu, ScreenPass::Blend::ByConstant), m_display(gpu),
      m_displayUniforms(gpu.uniformBuffer(sizeof(DisplayUniforms))) {}

void Picture::aim(const std::shared_ptr<const BakedStage>& baked, const Camera& camera, QSize size) {
    if (baked != m_baked || camera != m_camera || size != m_size) {
        m_baked = baked;
        m_camera = camera;
        m_size = size;
        m_samples = 0;
    }
}

void Picture::addSample(QRhiCommandBuffer& commands, int total, bool smoothLines) {
    if (m_samples == 0) {
        m_shadows.record(commands, m_baked, m_camera);
    } else if (m_samples == 1) {
        // The first sample joins the average only now, so that a frame in motion does not pay for it.
        accumulate(commands, 1);
    }
    ViewUniforms view = viewUniforms(samplePlace(m_samples, total));
    const QRect area = drawnArea();
    view.area = {area.left(), area.top(), area.right(), area.bottom()};
    view.style.x = smoothLines ? 1 : 0;
    m_surfaces.record(commands, m_baked, m_shadows.bindings(), m_camera, view, m_size);
    m_latest = m_chain.record(commands, *m_baked, m_surfaces.buffers(), view, area);
    if (++m_samples > 1) {
        accumulate(commands, 1.0f / float(m_samples));
    }
}

QRhiTexture* Picture::buffer(const QString& name) const {
    const qsizetype slot = stage().screen.buffers.indexOf(name);
    return slot < 0 ? nullptr : m_surfaces.buffers().texture(size_t(slot));
}

ViewUniforms Picture::viewUniforms(glm::vec2 samplePlace) const {
    const glm::vec2 size(m_size.width(), m_size.height());
    const glm::mat4 projection = m_camera.projection(size.x / size.y, m_baked->stage.bounds);
    const glm::mat4 shift = glm::translate(glm::mat4(1), {samplePlace / size * glm::vec2(-2, 2), 0});
    const Bounds& model = m_baked->stage.scene->bounds;
    const glm::vec3 forward = glm::normalize(m_camera.target - m_camera.eye);
    const std::vector<Light> lights = m_baked->stage.lights(m_camera);
    return {.toView = glm::inverse(m_camera.toWorld()),
            .toClip = m_gpu.clipCorrection() * shift * projection,
            .toWorld = m_camera.toWorld(),
            .lens = {2 / projection[1][1], m_camera.isOrthographic() ? 1 : 0, 0, 0},
            .image = {size, samplePlace},
            .model = {model.centre(), model.radius()},
            .depths = {glm::distance(m_camera.eye, m_camera.target), m_camera.clipRange(m_baked->stage.bounds).y,
                       glm::dot(model.centre() - glm::vec3(m_camera.eye), forward), 0},
            .key = {lights.empty() ? glm::vec3(0) : lights.front().toLight, glm::fract(0.618f * float(m_samples))}};
}

/// The part of the image that anything can reach. Passes over the whole screen skip the rest.
QRect Picture::coveredArea() const {
    const QRect whole({}, m_size);
    const Stage& stage = m_baked->stage;
    const glm::vec2 size(m_size.width(), m_size.height());
    const glm::mat4 toClip = m_camera.projection(size.x / size.y, stage.bounds) * glm::inverse(m_camera.toWorld());
    Bounds pixels;
    for (const Draw& draw : stage.draws) {
        if (draw.instance.bounds.isEmpty()) {
            continue;
        }
        Bounds padded = draw.instance.bounds;
        padded.add(padded.low - stage.reachInMetres);
        padded.add(padded.high + stage.reachInMetres);
        for (const glm::vec3 corner : padded.corners()) {
            const glm::vec4 clip = toClip * glm::vec4(corner, 1);
            if (clip.w <= 0) {
                return whole;
            }
            const glm::vec2 place = glm::clamp(glm::vec2(clip.x, -clip.y) / clip.w, -2.0f, 2.0f);
            pixels.add(glm::vec3((place + 1.0f) * 0.5f * size, 0));
        }
    }
    if (pixels.isEmpty()) {
        return whole;
    }
    const double margin = 4 + stage.reachInPixels * size.y / referenceHeight;
    const QRectF box(QPointF(pixels.low.x, pixels.low.y), QPointF(pixels.high.x, pixels.high.y));
    return box.adjusted(-margin, -margin, margin, margin).intersected(whole).toAlignedRect();
}

/// Wider than what is shown by the reach of the edge filter.
QRect Picture::drawnArea() const {
    return coveredArea().adjusted(-3, -3, 3, 3) & QRect({}, m_size);
}

void Picture::accumulate(QRhiCommandBuffer& commands, float weight) {
    if (m_average.size != m_size) {
        m_average = Target(m_gpu, m_size, {QRhiTexture::RGBA32F}, Target::Depth::None,
                           QRhiTextureRenderTarget::PreserveColorContents);
    }
    commands.debugMarkBegin("Accumulate");
    commands.beginPass(m_average.target.get(), Qt::transparent, {1, 0});
    (weight == 1 ? m_restart : m_accumulate)
        .draw(commands, *m_average.target, m_baked->screenVertex, m_baked->accumulate,
              ScreenPass::reading(m_gpu, {m_latest}), drawnArea(), weight);
    commands.endPass();
    commands.debugMarkEnd();
}

void Picture::prepareDisplay(const DisplayOptions& options, bool backgroundIsCleared) {
    constexpr int samplesThatNeedNoFilter = 4;
    const QRectF covered = coveredArea();
    m_displayArea = backgroundIsCleared ? covered.toRect() : QRect({}, m_size);
    if (options.bottomRowFirst) {
        m_displayArea.moveTop(m_size.height() - m_displayArea.y() - m_displayArea.height());
    }
    const bool smooth = options.smoothEdges && m_samples < samplesThatNeedNoFilter;
    m_gpu.write(*m_displayUniforms, DisplayUniforms{{m_size.width(), m_size.height(), options.bottomRowFirst, 0},
                                                    {covered.left(), covered.top(), covered.right(), covered.bottom()},
                                                    {smooth, options.transparent, 0, 0}});
    m_displayBindings = ScreenPass::reading(m_gpu, {m_samples > 1 ? m_average.texture() : m_latest});
    m_displayBindings.push_back(
        QRhiShaderResourceBinding::uniformBuffer(ObjectBinding, allStages, m_displayUniforms.get()));
    m_backgroundValues = m_gpu.bindPlan(m_baked->stage.backgroundBindings, FirstTextureBinding + 1, m_displayBindings);
}

void Picture::display(QRhiCommandBuffer& commands, QRhiRenderTarget& target, int left, int right) {
    if (const QRect area = m_displayArea & QRect(left, 0, right - left, m_size.height()); !area.isEmpty()) {
        m_display.draw(commands, target, m_baked->screenVertex, m_baked->display, m_displayBindings, area);
    }
}

void displayPictures(QRhiCommandBuffer& commands, QRhiRenderTarget& target, Gpu& gpu, Picture& after, Picture* before,
                     double divider, const DisplayOptions& options) {
    const int width = target.pixelSize().width();
    const int column = before ? int(std::lround(divider * width)) : 0;
    // A clear is far cheaper than a shader on a software device.
    const std::optional<Color> plain = after.stage().plainBackground;
    const QColor clear =
        options.transparent || !plain ? Qt::transparent : QColor(plain->red, plain->green, plain->blue);
    after.prepareDisplay(options, options.transparent || plain);
    if (before) {
        before->prepareDisplay(options, options.transparent || (plain && before->stage().plainBackground == plain));
    }
    gpu.submitUploads(commands);
    commands.debugMarkBegin("Display");
    commands.beginPass(&target, clear, {1, 0});
    after.display(commands, target, column, width);
    if (before) {
        before->display(commands, target, 0, column);
    }
    commands.endPass();
    commands.debugMarkEnd();
    gpu.releaseUnused();
}

} // namespace celsmith
