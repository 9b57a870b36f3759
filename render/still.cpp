#include "render/still.h"

#include "core/look/presets.h"

namespace celsmith {

StillRenderer::StillRenderer(Device& device)
    : m_gpu(device.rhi()), m_shaders(device.rhi().backend()), m_pictures{Picture(m_gpu), Picture(m_gpu)} {}

Result<> StillRenderer::prepare(const Look& look, const std::shared_ptr<const Scene>& scene,
                                const StillOptions& options) {
    std::vector<Look> looks;
    const bool compares = options.view == "before" || options.view == "split";
    if (compares) {
        looks.push_back(asImported(look));
    }
    if (options.view != "before") {
        looks.push_back(look);
    }
    m_options = options;
    m_stages.clear();
    for (const Look& side : looks) {
        const auto baked = bakeLook(side, scene, m_images, m_shaders, compares ? "final" : options.view);
        if (!baked) {
            return failure(baked.error());
        }
        m_stages.push_back(*baked);
    }
    if (m_target.size != options.size) {
        m_target = Target(m_gpu, options.size, {QRhiTexture::RGBA8});
    }
    return {};
}

Result<> StillRenderer::render(const Camera& camera) {
    Result<> done;
    for (int sample = 1; done && sample <= m_options.samples; ++sample) {
        done = inFrame([&](QRhiCommandBuffer& commands) {
            for (size_t side = 0; side < m_stages.size(); ++side) {
                m_pictures[side].aim(m_stages[side], camera, m_options.size);
                if (m_pictures[side].sampleCount() < sample) {
                    m_pictures[side].addSample(commands, m_options.samples,
                                               m_options.samples > 1 || m_options.smoothEdges);
                }
            }
            if (sample == m_options.samples) {
                displayPictures(commands, *m_target.target, m_gpu, m_pictures[m_stages.size() - 1],
                                m_stages.size() > 1 ? m_pictures.data() : nullptr, 0.5,
                                {m_options.smoothEdges, m_options.transparent});
            }
        });
    }
    return done;
}

Result<QImage> StillRenderer::read() {
    return read(m_target.texture()).transform([&](QImage image) {
        image.reinterpretAsFormat(m_options.transparent ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
        return image;
    });
}

Result<QImage> StillRenderer::readBuffer(const QString& name) {
    return read(m_pictures[m_stages.size() - 1].buffer(name));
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
    QRhiCommandBuffer* commands = nullptr;
    if (m_gpu.rhi().beginOffscreenFrame(&commands) == QRhi::FrameOpSuccess) {
        record(*commands);
        if (m_gpu.rhi().endOffscreenFrame() == QRhi::FrameOpSuccess) {
            return m_gpu.status();
        }
    }
    return failure("the graphics device failed to render a frame");
}

} // namespace celsmith
