#pragma once

#include "core/compile/plan.h"
#include "render/shaders/shader_cache.h"

#include <QElapsedTimer>

#include <map>
#include <span>

namespace celsmith {

/// Lets a resource outlive the frame that may still be using it.
struct ReleaseAfterFrame {
    void operator()(QRhiResource* resource) const { resource->deleteLater(); }
};

template <typename Resource>
using Owned = std::unique_ptr<Resource, ReleaseAfterFrame>;

using BindingList = std::vector<QRhiShaderResourceBinding>;

using StepTimes = std::vector<std::pair<QString, double>>;

inline constexpr auto computeStage = QRhiShaderResourceBinding::ComputeStage;
inline constexpr auto allStages = QRhiShaderResourceBinding::VertexStage | QRhiShaderResourceBinding::FragmentStage;

/// One device, with the meshes, textures and samplers that everything drawn on it shares.
///
/// Every texture keeps the top of its picture in its first row, on every backend. Only the display pass flips.
class Gpu {
public:
    struct MeshBuffers {
        Owned<QRhiBuffer> vertices;
        Owned<QRhiBuffer> indices;
    };

    explicit Gpu(QRhi& rhi) : m_rhi(rhi) {}
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    QRhi& rhi() const { return m_rhi; }
    /// Creates a resource on the device. After a refusal nothing more is drawn, and `status` says so.
    void create(auto& resource) { m_refused |= !resource.create(); }
    Result<> status() const;

    /// Collects uploads until the next `submitUploads`, which must come before the pass that reads them.
    QRhiResourceUpdateBatch& uploads();
    void submitUploads(QRhiCommandBuffer& commands);

    /// Until the device has done all that is recorded, such as drawing that texture. Call outside a pass.
    void wait(QRhiCommandBuffer& commands, QRhiTexture* drawn = nullptr);

    /// Marks a step of the frame for a GPU debugger, and for `steps`.
    void beginStep(QRhiCommandBuffer& commands, const QByteArray& name);
    void endStep(QRhiCommandBuffer& commands);
    /// Waits for the device round each step, to time it. That makes the frame slower.
    void setTimesSteps(bool times) { m_timesSteps = times; }
    /// Each step since the last call, with its milliseconds if they were timed.
    StepTimes takeSteps() { return std::exchange(m_steps, {}); }

    const MeshBuffers& mesh(const std::shared_ptr<const Mesh>& mesh);
    /// Texels of four floats, 2048 to a row.
    Owned<QRhiTexture> listTexture(std::span<const std::byte> bytes);
    /// Replaces them with as many others.
    void uploadList(QRhiTexture& texture, std::span<const std::byte> bytes);
    QRhiTexture* morphs(const std::shared_ptr<const std::vector<MorphDelta>>& deltas);
    QRhiSampler* sampler(QRhiSampler::Filter filter, QRhiSampler::Filter mipmap = QRhiSampler::None,
                         QRhiSampler::AddressMode wrap = QRhiSampler::ClampToEdge);
    /// Frees the copies of meshes and images that nothing else holds any more.
    void releaseUnused();

    Owned<QRhiBuffer> fixedBuffer(QRhiBuffer::UsageFlag usage, std::span<const std::byte> bytes);
    Owned<QRhiBuffer> uniformBuffer(size_t bytes);
    template <typename Block>
    void write(QRhiBuffer& buffer, const Block& block, size_t offset = 0) {
        uploads().updateDynamicBuffer(&buffer, quint32(offset), sizeof(Block), &block);
    }
    /// The distance between blocks that share a uniform buffer.
    template <typename Block>
    quint32 stride() const {
        return quint32(m_rhi.ubufAligned(sizeof(Block)));
    }

    /// Uploads the image if this device does not have it yet.
    QRhiTexture* texture(const std::shared_ptr<const Image>& image, bool isColor);
    Owned<QRhiShaderResourceBindings> resources(const BindingList& list);

    /// From OpenGL's clip space to the device's.
    glm::mat4 clipCorrection() const;
    QRhiGraphicsPipeline::FrontFace frontFace(bool mirrored) const;
    /// `rect` in a texture's own rows, as the bottom-left rectangle that QRhi takes.
    QRect deviceRect(const QRect& rect, QSize target) const;

private:
    /// The keys are weak, or two devices would keep each other's alive.
    template <typename Source, typename Copy>
    using CopiesOf = std::map<std::weak_ptr<const Source>, Copy, std::owner_less<>>;

    struct BulkUpload {
        size_t bytes = 0;
        /// Holds the mesh or the image, so that neither it nor its copy is released first.
        std::function<void(QRhiResourceUpdateBatch&)> add;
    };

    Owned<QRhiBuffer> newBuffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlag usage, size_t bytes);

    QRhi& m_rhi;
    bool m_refused = false;
    bool m_timesSteps = false;
    StepTimes m_steps;
    QElapsedTimer m_stepTimer;
    Owned<QRhiTexture> m_texel;
    QRhiReadbackResult m_readTexel;
    QRhiResourceUpdateBatch* m_uploads = nullptr;
    std::vector<BulkUpload> m_bulkUploads; ///< Of meshes and images.
    CopiesOf<Mesh, MeshBuffers> m_meshes;
    CopiesOf<Image, std::array<Owned<QRhiTexture>, 2>> m_textures;
    CopiesOf<std::vector<MorphDelta>, Owned<QRhiTexture>> m_morphs;
    std::map<std::tuple<int, int, int>, Owned<QRhiSampler>> m_samplers;
};

/// A finished readback of an RGBA8, RGBA16F or RGBA32F texture.
QImage imageOf(const QRhiReadbackResult& pixels);

/// Textures to draw into, with the objects that QRhi needs to do so.
struct Target {
    enum class Depth { None, Readable, ReadableIn16Bits, WithStencil };

    Target() = default;
    Target(Gpu& gpu, QSize size, const std::vector<QRhiTexture::Format>& formats, Depth depthKind = Depth::None,
           QRhiTextureRenderTarget::Flags flags = {}, QRhiTexture::Flags usage = {});

    /// Draws into the depth texture of `other` without clearing it.
    static Target keepingDepthOf(Gpu& gpu, const Target& other);

    QRhiTexture* texture(size_t index = 0) const { return colors[index].get(); }

    QSize size;
    std::vector<Owned<QRhiTexture>> colors;
    Owned<QRhiTexture> depth;
    Owned<QRhiRenderBuffer> depthAndStencil;
    Owned<QRhiRenderPassDescriptor> pass;
    Owned<QRhiTextureRenderTarget> target;

private:
    void create(Gpu& gpu, const QRhiTextureRenderTargetDescription& description, QRhiTextureRenderTarget::Flags flags);
};

} // namespace celsmith
