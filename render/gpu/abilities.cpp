#include "render/gpu/abilities.h"

#include "core/compile/host/contract.h"
#include "render/shaders/vertex_inputs.h"

namespace celsmith {

std::vector<Ability> abilitiesOf(QRhi& rhi) {
    const auto limit = [&](const char* name, QRhi::ResourceLimit kind, size_t needed) {
        return Ability{name, rhi.resourceLimit(kind), int(needed), true};
    };
    return {limit("pixels on a texture's side", QRhi::TextureSizeMax, largestOwnTexture),
            limit("colour attachments", QRhi::MaxColorAttachments, size_t(contract().buffers.size())),
            limit("vertex inputs", QRhi::MaxVertexInputs, vertexInputs().size()),
            {"half-float textures", rhi.isTextureFormatSupported(QRhiTexture::RGBA16F)},
            {"float textures", rhi.isTextureFormatSupported(QRhiTexture::RGBA32F)},
            {"16-bit depth", rhi.isTextureFormatSupported(QRhiTexture::D16)},
            {"float depth", rhi.isTextureFormatSupported(QRhiTexture::D32F)},
            {"instancing", rhi.isFeatureSupported(QRhi::Instancing)},
            {"32-bit indices", rhi.isFeatureSupported(QRhi::ElementIndexUint)},
            {"texel fetch", rhi.isFeatureSupported(QRhi::TexelFetch)},
            // The passes that use it have another form.
            {"compute", rhi.isFeatureSupported(QRhi::Compute), 0}};
}

Result<> checkAbilities(const std::vector<Ability>& abilities) {
    QStringList lacks;
    for (const auto& [name, found, needed, isLimit] : abilities) {
        if (found < needed) {
            lacks << (isLimit ? QString("%1 %2 (it has %3)").arg(needed).arg(name).arg(found) : name);
        }
    }
    return lacks.isEmpty() ? Result<>() : failure("the graphics device lacks " + lacks.join(", "));
}

} // namespace celsmith
