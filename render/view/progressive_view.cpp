#include "render/view/progressive_view.h"

#include <QTransform>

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

ProgressiveView::ProgressiveView(Gpu& gpu)
    : m_gpu(gpu), m_scene(gpu), m_shadows(gpu, m_scene, ShadowPass::Fine),
      m_draftShadows(gpu, m_scene, ShadowPass::Draft), m_surfaces(gpu, m_scene), m_chain(gpu, m_scene), m_restart(gpu),
      m_accumulate(gpu, ScreenPass::Output::ColorBlendedByConstant), m_display(gpu) {
    for (DisplayPart& part : m_displayParts) {
        part.uniforms = gpu.uniformBuffer(sizeof(DisplayUniforms));
    }
}

void ProgressiveView::aim(const std::shared_ptr<const BakedScene>& baked, const Camera& camera, const Crop& crop) {
    if (baked == m_baked && camera == m_camera && crop == m_crop) {
        return;
    }
    if (!m_baked || camera != m_camera || crop != m_crop || baked->plan != m_baked->plan ||
        baked->surfacesVersion != m_baked->surfacesVersion) {
        m_surfaceArea = {};
    }
    m_baked = baked;
    m_camera = camera;
    m_crop = crop;
    m_size = crop.tile.size();
    m_samples = 0;
    m_isDraft = false;
    m_scene.update(baked);
    m_coverage.update(compiled(), baked->reach, camera, crop);
    m_surfaces.prepare(camera, m_size);
}

ShadowPass& ProgressiveView::shadowsFor(bool mayDraft) {
    return mayDraft && m_shadows.wouldDrawLargeMaps(m_camera, m_crop.whole) ? m_draftShadows : m_shadows;
}

void ProgressiveView::addSample(QRhiCommandBuffer& commands, int total, bool smoothLines, const QRect& draft) {
    const bool mayDraft = m_samples == 0 && !draft.isNull();
    if (m_isDraft) {
        m_samples = 0;
    }
    ShadowPass& shadows = shadowsFor(mayDraft);
    if (m_samples == 0) {
        shadows.record(commands, m_camera, m_crop.whole);
    }
    if (m_samples == 1) {
        // The first sample joins the average only now, so that a frame in motion does not pay for it.
        accumulate(commands, 1);
    }

    constexpr int margin = 24;
    const QRect area = mayDraft ? drawnArea() & draft.adjusted(-margin, -margin, margin, margin) : drawnArea();
    ViewUniforms view = viewUniforms(samplePlace(m_samples, total));
    view.area = {area.left(), area.top(), area.right(), area.bottom()};
    view.smoothsLines = smoothLines;

    // After a change to the screen chain alone, the surfaces of the last sample will do for a draft.
    const bool keepsSurfaces = mayDraft && m_surfaceArea.contains(area);
    if (!keepsSurfaces) {
        m_surfaces.record(commands, shadows.bindings(), view, m_coverage);
        m_surfaceArea = area;
    }
    m_latest = m_chain.record(commands, m_surfaces.buffers(), view, area, m_coverage);

    const bool isPartial = area != drawnArea();
    const bool hasSmallShadows = &shadows == &m_draftShadows;
    m_isDraft = keepsSurfaces || isPartial || hasSmallShadows;
    ++m_samples;
    if (m_samples > 1) {
        accumulate(commands, 1.0f / float(m_samples));
    }
}

QRhiTexture* ProgressiveView::buffer(const QString& name) const {
    if (name == "picture") {
        return m_latest;
    }
    const qsizetype slot = compiled().screen().buffers.indexOf(name);
    return slot < 0 ? nullptr : m_surfaces.buffers().texture(size_t(slot));
}

ViewUniforms ProgressiveView::viewUniforms(glm::vec2 samplePlace) const {
    const glm::vec2 size(m_crop.whole.width(), m_crop.whole.height());
    const glm::vec2 origin(m_crop.tile.x(), m_crop.tile.y());
    const glm::vec2 tileSize(m_size.width(), m_size.height());
    const glm::mat4 projection = m_camera.projection(size.x / size.y, m_baked->compiled.bounds());
    const glm::vec2 offCentre = samplePlace + origin + (tileSize - size) / 2.0f;
    const glm::mat4 shift =
        glm::scale(glm::translate(glm::mat4(1), {offCentre / tileSize * glm::vec2(-2, 2), 0}), {size / tileSize, 1});
    const Bounds model = m_baked->compiled.subject();
    const glm::vec3 forward = glm::normalize(m_camera.target - m_camera.eye);
    const std::vector<Light> lights = m_baked->compiled.lights(m_camera);
    return {.toView = glm::inverse(m_camera.toWorld()),
            .toClip = m_gpu.clipCorrection() * shift * projection,
            .toWorld = m_camera.toWorld(),
            .toKeyLight = lights.empty() ? glm::vec3(0) : lights.front().toLight,
            .modelRadius = model.radius(),
            .pictureSize = size,
            .tileOrigin = origin,
            .samplePlace = samplePlace,
            .samplePhase = glm::fract(0.618f * float(m_samples)),
            .heightAtUnitDepth = 2 / projection[1][1],
            .focusDepth = float(glm::distance(m_camera.eye, m_camera.target)),
            .farDepth = m_camera.clipRange(compiled().bounds()).y,
            .modelDepth = glm::dot(model.centre() - glm::vec3(m_camera.eye), forward),
            .isOrthographic = m_camera.isOrthographic()};
}

/// Wider than what is shown by the reach of the edge filter.
QRect ProgressiveView::drawnArea() const {
    return m_coverage.all().adjusted(-3, -3, 3, 3) & m_crop.picture() & QRect({}, m_size);
}

void ProgressiveView::accumulate(QRhiCommandBuffer& commands, float weight) {
    if (m_average.size != m_size) {
        m_average = Target(m_gpu, m_size, {QRhiTexture::RGBA32F}, Target::Depth::None,
                           QRhiTextureRenderTarget::PreserveColorContents);
    }
    m_gpu.beginStep(commands, "Accumulate");
    commands.beginPass(m_average.target.get(), Qt::transparent, {1, 0});
    (weight == 1 ? m_restart : m_accumulate)
        .draw(commands, *m_average.target, m_baked->plan->accumulate.vertex, m_baked->plan->accumulate.fragment,
              ScreenPass::reading(m_gpu, {m_latest}), drawnArea(), weight);
    commands.endPass();
    m_gpu.endStep(commands);
}

void ProgressiveView::prepareDisplay(const DisplayOptions& options, bool backgroundIsCleared, const QRect& shown) {
    constexpr int samplesThatNeedNoFilter = 4;
    const bool smooth = options.smoothEdges && m_samples < samplesThatNeedNoFilter;
    const QRegion covered = m_coverage.all();
    for (DisplayPart& part : m_displayParts) {
        const bool isCovered = &part == &m_displayParts.front();
        part.area = (isCovered             ? covered
                     : backgroundIsCleared ? QRegion()
                                           : QRegion(QRect({}, m_size)) - covered) &
                    shown;
        if (options.bottomRowFirst) {
            part.area = QTransform::fromTranslate(0, m_size.height()).scale(1, -1).map(part.area);
        }
        m_gpu.write(*part.uniforms, DisplayUniforms{.cameraRight = m_camera.toWorld()[0],
                                                    .sightHeight = float(2 * std::tan(glm::radians(m_camera.fov) / 2)),
                                                    .cameraUp = m_camera.toWorld()[1],
                                                    .size = {m_size.width(), m_size.height()},
                                                    .tileOrigin = {m_crop.tile.x(), m_crop.tile.y()},
                                                    .pictureSize = {m_crop.whole.width(), m_crop.whole.height()},
                                                    .isBottomRowFirst = options.bottomRowFirst,
                                                    .smoothsEdges = smooth,
                                                    .isTransparent = options.transparent,
                                                    .isCovered = isCovered,
                                                    .isLinear = options.isLinearSample});
        part.bindings =
            ScreenPass::reading(m_gpu, {m_samples > 1 && !options.isLinearSample ? m_average.texture() : m_latest});
        part.bindings.push_back(QRhiShaderResourceBinding::uniformBuffer(PassBinding, allStages, part.uniforms.get()));
        part.bindings.append_range(m_scene.bindingsOf(m_baked->plan->display, FirstTextureBinding + 1, allStages));
    }
}

void ProgressiveView::display(QRhiCommandBuffer& commands, QRhiRenderTarget& target) {
    for (const DisplayPart& part : m_displayParts) {
        m_display.draw(commands, target, m_baked->plan->display.vertex, m_baked->plan->display.fragment, part.bindings,
                       part.area);
    }
}

} // namespace celsmith
