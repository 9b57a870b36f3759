#include "render/gpu/gpu.h"

#include <QColorSpace>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace celsmith {

Gpu::~Gpu() {
    if (m_uploads) {
        m_uploads->release();
    }
}

Result<> Gpu::status() const {
    if (m_refused) {
        return failure(
            "the graphics device refused a shader or ran out of memory; set CELSMITH_LOG=1 for its own report");
    }
    return {};
}

QRhiResourceUpdateBatch& Gpu::uploads() {
    if (!m_uploads) {
        m_uploads = m_rhi.nextResourceUpdateBatch();
    }
    return *m_uploads;
}

void Gpu::submitUploads(QRhiCommandBuffer& commands) {
    // All that is on its way to the device is held twice more, so a large model goes in loads.
    constexpr size_t largestLoad = size_t(32) << 20U;
    size_t load = 0;
    for (const BulkUpload& upload : std::exchange(m_bulkUploads, {})) {
        upload.add(uploads());
        load += upload.bytes;
        if (load >= largestLoad) {
            commands.resourceUpdate(std::exchange(m_uploads, nullptr));
            m_rhi.finish();
            load = 0;
        }
    }
    if (m_uploads) {
        commands.resourceUpdate(std::exchange(m_uploads, nullptr));
    }
}

void Gpu::wait(QRhiCommandBuffer& commands, QRhiTexture* drawn) {
    // `finish` alone only flushes Direct3D 11.
    if (!m_texel) {
        m_texel.reset(m_rhi.newTexture(QRhiTexture::RGBA8, {1, 1}, 1, QRhiTexture::UsedAsTransferSource));
        create(*m_texel);
    }
    if (drawn && drawn->format() == m_texel->format()) {
        QRhiTextureCopyDescription corner;
        corner.setPixelSize({1, 1});
        uploads().copyTexture(m_texel.get(), drawn, corner);
    }
    uploads().readBackTexture({m_texel.get()}, &m_readTexel);
    submitUploads(commands);
    m_rhi.finish();
}

void Gpu::beginStep(QRhiCommandBuffer& commands, const QByteArray& name) {
    if (m_timesSteps) {
        wait(commands);
        m_stepTimer.start();
    }
    m_steps.emplace_back(name, 0);
    commands.debugMarkBegin(name);
}

void Gpu::endStep(QRhiCommandBuffer& commands) {
    commands.debugMarkEnd();
    if (m_timesSteps) {
        wait(commands);
        m_steps.back().second = double(m_stepTimer.nsecsElapsed()) / 1e6;
    }
}

const Gpu::MeshBuffers& Gpu::mesh(const std::shared_ptr<const Mesh>& mesh) {
    MeshBuffers& buffers = m_meshes[mesh];
    if (!buffers.vertices) {
        const auto bufferOf = [&](QRhiBuffer::UsageFlag usage, std::span<const std::byte> bytes) {
            Owned<QRhiBuffer> buffer = newBuffer(QRhiBuffer::Immutable, usage, bytes.size());
            m_bulkUploads.emplace_back(bytes.size(), [mesh, bytes, to = buffer.get()](QRhiResourceUpdateBatch& batch) {
                batch.uploadStaticBuffer(to, bytes.data());
            });
            return buffer;
        };
        buffers = {bufferOf(QRhiBuffer::VertexBuffer, std::as_bytes(std::span(mesh->vertices))),
                   bufferOf(QRhiBuffer::IndexBuffer, std::as_bytes(std::span(mesh->indices)))};
    }
    return buffers;
}

QRhiTexture* Gpu::texture(const std::shared_ptr<const Image>& image, bool isColor) {
    Owned<QRhiTexture>& texture = m_textures[image][isColor ? 1 : 0];
    if (!texture && image->pixels.format() == QImage::Format_RGBA32FPx4) {
        texture.reset(m_rhi.newTexture(QRhiTexture::RGBA32F, image->pixels.size()));
        create(*texture);
        uploads().uploadTexture(texture.get(), image->pixels);
    } else if (!texture) {
        const int longest = m_rhi.resourceLimit(QRhi::TextureSizeMax);
        const QImage& whole = image->pixels;
        QImage pixels = whole.scaled(whole.size().boundedTo({longest, longest}));
        // QRhi's OpenGL backend ignores the sRGB flag of an uncompressed texture.
        const bool decodeHere = isColor && m_rhi.backend() == QRhi::OpenGLES2;
        if (decodeHere) {
            pixels.setColorSpace(QColorSpace::SRgb);
            pixels = pixels.convertToFormat(QImage::Format_RGBA16FPx4).convertedToColorSpace(QColorSpace::SRgbLinear);
        }
        QRhiTexture::Flags flags = QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips;
        flags.setFlag(QRhiTexture::sRGB, isColor && !decodeHere);
        texture.reset(
            m_rhi.newTexture(decodeHere ? QRhiTexture::RGBA16F : QRhiTexture::RGBA8, pixels.size(), 1, flags));
        create(*texture);
        m_bulkUploads.emplace_back(size_t(pixels.sizeInBytes()),
                                   [image, pixels, to = texture.get()](QRhiResourceUpdateBatch& batch) {
                                       batch.uploadTexture(to, pixels);
                                       batch.generateMips(to);
                                   });
    }
    return texture.get();
}

Owned<QRhiTexture> Gpu::listTexture(std::span<const std::byte> bytes) {
    constexpr int width = 2048;
    const QSize size(width, int(bytes.size() / sizeof(glm::vec4) / width + 1));
    Owned<QRhiTexture> texture(m_rhi.newTexture(QRhiTexture::RGBA32F, size));
    create(*texture);
    uploadList(*texture, bytes);
    return texture;
}

void Gpu::uploadList(QRhiTexture& texture, std::span<const std::byte> bytes) {
    QImage texels(texture.pixelSize(), QImage::Format_RGBA32FPx4);
    texels.fill(Qt::transparent);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(texels.bits()));
    uploads().uploadTexture(&texture, texels);
}

QRhiTexture* Gpu::morphs(const std::shared_ptr<const std::vector<MorphDelta>>& deltas) {
    Owned<QRhiTexture>& texture = m_morphs[deltas];
    if (!texture) {
        texture = listTexture(std::as_bytes(std::span(*deltas)));
    }
    return texture.get();
}

QRhiSampler* Gpu::sampler(QRhiSampler::Filter filter, QRhiSampler::Filter mipmap, QRhiSampler::AddressMode wrap) {
    Owned<QRhiSampler>& sampler = m_samplers[{filter, mipmap, wrap}];
    if (!sampler) {
        sampler.reset(m_rhi.newSampler(filter, filter, mipmap, wrap, wrap));
        create(*sampler);
    }
    return sampler.get();
}

void Gpu::releaseUnused() {
    const auto isUnused = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(m_meshes, isUnused);
    std::erase_if(m_textures, isUnused);
    std::erase_if(m_morphs, isUnused);
}

Owned<QRhiBuffer> Gpu::newBuffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlag usage, size_t bytes) {
    Owned<QRhiBuffer> buffer(m_rhi.newBuffer(type, usage, quint32(bytes)));
    create(*buffer);
    return buffer;
}

Owned<QRhiBuffer> Gpu::fixedBuffer(QRhiBuffer::UsageFlag usage, std::span<const std::byte> bytes) {
    Owned<QRhiBuffer> buffer = newBuffer(QRhiBuffer::Immutable, usage, bytes.size());
    uploads().uploadStaticBuffer(buffer.get(), bytes.data());
    return buffer;
}

Owned<QRhiBuffer> Gpu::uniformBuffer(size_t bytes) {
    return newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, bytes);
}

Owned<QRhiShaderResourceBindings> Gpu::resources(const BindingList& list) {
    Owned<QRhiShaderResourceBindings> resources(m_rhi.newShaderResourceBindings());
    resources->setBindings(list.begin(), list.end());
    create(*resources);
    return resources;
}

glm::mat4 Gpu::clipCorrection() const {
    const glm::mat4 correction = glm::make_mat4(m_rhi.clipSpaceCorrMatrix().constData());
    return glm::scale(correction, {1, m_rhi.isYUpInFramebuffer() ? -1 : 1, 1});
}

QRhiGraphicsPipeline::FrontFace Gpu::frontFace(bool mirrored) const {
    return mirrored != m_rhi.isYUpInFramebuffer() ? QRhiGraphicsPipeline::CW : QRhiGraphicsPipeline::CCW;
}

QRect Gpu::deviceRect(const QRect& rect, QSize target) const {
    return m_rhi.isYUpInFramebuffer()
               ? rect
               : QRect(QPoint(rect.x(), target.height() - rect.y() - rect.height()), rect.size());
}

QImage imageOf(const QRhiReadbackResult& pixels) {
    const auto format = pixels.format == QRhiTexture::RGBA32F   ? QImage::Format_RGBA32FPx4
                        : pixels.format == QRhiTexture::RGBA16F ? QImage::Format_RGBA16FPx4
                                                                : QImage::Format_RGBA8888;
    return QImage(reinterpret_cast<const uchar*>(pixels.data.constData()), pixels.pixelSize.width(),
                  pixels.pixelSize.height(), format)
        .copy();
}

Target::Target(Gpu& gpu, QSize size, const std::vector<QRhiTexture::Format>& formats, Depth depthKind,
               QRhiTextureRenderTarget::Flags flags, QRhiTexture::Flags usage)
    : size(size) {
    const auto make = [&](QRhiTexture::Format format, QRhiTexture::Flags uses) {
        Owned<QRhiTexture> texture(gpu.rhi().newTexture(format, size, 1, uses | QRhiTexture::RenderTarget));
        gpu.create(*texture);
        return texture;
    };
    std::vector<QRhiColorAttachment> attachments;
    attachments.reserve(formats.size());
    for (const QRhiTexture::Format format : formats) {
        attachments.emplace_back(colors.emplace_back(make(format, usage | QRhiTexture::UsedAsTransferSource)).get());
    }
    QRhiTextureRenderTargetDescription description;
    description.setColorAttachments(attachments.begin(), attachments.end());
    if (depthKind == Depth::WithStencil) {
        depthAndStencil.reset(gpu.rhi().newRenderBuffer(QRhiRenderBuffer::DepthStencil, size));
        gpu.create(*depthAndStencil);
        description.setDepthStencilBuffer(depthAndStencil.get());
    } else if (depthKind != Depth::None) {
        // QRhi's Direct3D 11 backend would read 16-bit depths as half floats.
        const bool isNarrow = depthKind == Depth::ReadableIn16Bits && gpu.rhi().backend() != QRhi::D3D11;
        depth = make(isNarrow ? QRhiTexture::D16 : QRhiTexture::D32F, {});
        description.setDepthTexture(depth.get());
    }
    create(gpu, description, flags);
}

Target Target::keepingDepthOf(Gpu& gpu, const Target& other) {
    Target kept;
    kept.size = other.size;
    kept.create(gpu, other.target->description(), QRhiTextureRenderTarget::PreserveDepthStencilContents);
    return kept;
}

void Target::create(Gpu& gpu, const QRhiTextureRenderTargetDescription& description,
                    QRhiTextureRenderTarget::Flags flags) {
    target.reset(gpu.rhi().newTextureRenderTarget(description, flags));
    pass.reset(target->newCompatibleRenderPassDescriptor());
    target->setRenderPassDescriptor(pass.get());
    gpu.create(*target);
}

} // namespace celsmith
