#include "core/import/reader/assimp/assimp_materials.h"

#include "core/base/files.h"

#include <span>

namespace celsmith {
namespace {

template <typename T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T fallback) {
    material.Get(key, type, index, fallback);
    return fallback;
}

Wrap toWrap(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : mode == aiTextureMapMode_Mirror ? Wrap::Mirror : Wrap::Clamp;
}

/// Assimp's transform works on UVs whose V runs up the image.
glm::mat3 toUvTransform(const aiUVTransform& source) {
    const glm::vec2 scale(source.mScaling.x, source.mScaling.y);
    const float cosine = std::cos(source.mRotation);
    const float sine = -std::sin(source.mRotation);
    const glm::vec2 offset(source.mTranslation.x, 1 - scale.y - source.mTranslation.y);
    return {cosine * scale.x, -sine * scale.x, 0, sine * scale.y, cosine * scale.y, 0, offset.x, offset.y, 1};
}

std::shared_ptr<const Image> withOpacity(const std::shared_ptr<const Image>& base, const Image& opacity) {
    QImage pixels = base ? base->pixels : opacity.pixels;
    if (!base) {
        pixels.fill(Qt::white);
    }
    const bool inAlpha = inferAlphaMode(opacity.pixels) != AlphaMode::Opaque;
    pixels.setAlphaChannel(opacity.pixels.convertToFormat(inAlpha ? QImage::Format_Alpha8 : QImage::Format_Grayscale8)
                               .scaled(pixels.size(), Qt::IgnoreAspectRatio));
    return std::make_shared<const Image>(opacity.name, pixels.convertToFormat(QImage::Format_RGBA8888));
}

class MaterialReader {
public:
    MaterialReader(const AssimpFile& file, SceneBuilder& builder)
        : m_source(file.source()), m_format(file.format()), m_textures(builder.textures()) {}

    void prefetch(const aiMaterial& source) {
        for (const aiTextureType type :
             {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE, aiTextureType_NORMALS, aiTextureType_EMISSIVE}) {
            if (aiString reference; source.GetTexture(type, 0, &reference) == AI_SUCCESS) {
                m_textures.prefetch(sourceOf(reference));
            }
        }
    }

    ModelMaterial read(const aiMaterial& source, bool hasVertexColors) {
        ModelMaterial material;
        material.baseMap = slot(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, true);
        material.normalMap = slot(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        material.emissionMap = slot(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, true);
        material.occlusionMap = slot(source, {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP});
        material.metallicMap = slot(source, {aiTextureType_METALNESS});
        material.roughnessMap = slot(source, {aiTextureType_DIFFUSE_ROUGHNESS});

        const auto diffuse = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(0.8f, 0.8f, 0.8f, 1));
        const auto base = property(source, AI_MATKEY_BASE_COLOR, diffuse);
        const auto glow = property(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0));
        material.baseColor = {base.r, base.g, base.b, base.a};
        material.emission = glm::vec3(glow.r, glow.g, glow.b) * property(source, AI_MATKEY_EMISSIVE_INTENSITY, 1.0f);
        material.metallic = property(source, AI_MATKEY_METALLIC_FACTOR, material.metallic);
        material.roughness = std::clamp(property(source, AI_MATKEY_ROUGHNESS_FACTOR, material.roughness), 0.0f, 1.0f);
        material.twoSided = property(source, AI_MATKEY_TWOSIDED, 0) != 0;
        material.usesVertexColor = hasVertexColors;
        applyClassicRules(source, material);
        return material;
    }

private:
    void applyClassicRules(const aiMaterial& source, ModelMaterial& material) {
        // A texture takes the place of its colour, except in MTL, where it multiplies. Maya writes black there.
        const bool multiplies = m_format == SourceFormat::Obj && glm::vec3(material.baseColor) != glm::vec3(0);
        const bool hasNoMaterial = m_format == SourceFormat::Stl || m_format == SourceFormat::Ply ||
                                   source.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
        if (hasNoMaterial && !material.baseMap.image) {
            material.baseColor = material.usesVertexColor ? glm::vec4(1) : ModelMaterial().baseColor;
        } else if (material.baseMap.image && !multiplies) {
            material.baseColor = glm::vec4(1);
        }
        material.emission = material.emissionMap.image ? glm::vec3(1) : material.emission;
        material.metallic = material.metallicMap.image ? 1 : material.metallic;
        material.roughness = material.roughnessMap.image ? 1 : material.roughness;
        // These formats cannot ask for two sides, and their winding is often mixed.
        material.twoSided |= m_format == SourceFormat::Obj || hasNoMaterial;
        // FBX vertex colours are mostly masks, which a textured material does not show.
        material.usesVertexColor &= m_format != SourceFormat::Fbx || !material.baseMap.image;

        if (const TextureSlot opacity = slot(source, {aiTextureType_OPACITY});
            opacity.image && opacity.image != material.baseMap.image) {
            material.baseMap.image = withOpacity(material.baseMap.image, *opacity.image);
        }
        // Exporters disagree on which way transparency runs, and nobody means a wholly invisible material.
        const float opacity = property(source, AI_MATKEY_OPACITY, 1.0f);
        material.baseColor.a = opacity > 0 ? std::min(opacity, 1.0f) : 1;
        if (material.baseColor.a < 1) {
            material.alphaMode = AlphaMode::Blend;
        } else if (material.baseMap.image) {
            material.alphaMode = inferAlphaMode(material.baseMap.image->pixels);
        }
    }

    TextureSlot slot(const aiMaterial& source, std::initializer_list<aiTextureType> types, bool isColor = false) {
        for (const aiTextureType type : types) {
            aiString reference;
            unsigned uvSet = 0;
            std::array<aiTextureMapMode, 3> wrap{};
            if (source.GetTexture(type, 0, &reference, nullptr, &uvSet, nullptr, nullptr, wrap.data()) != AI_SUCCESS) {
                continue;
            }
            TextureSlot found{.image = m_textures.load(sourceOf(reference), isColor),
                              .uvSet = uvSet == 1 ? 1 : 0,
                              .wrapU = toWrap(wrap[0]),
                              .wrapV = toWrap(wrap[1])};
            if (aiUVTransform transform; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS) {
                found.uvTransform = toUvTransform(transform);
            }
            return found;
        }
        return {};
    }

    TextureSource sourceOf(const aiString& reference) const {
        const QString name = QString::fromUtf8(reference.C_Str());
        const aiTexture* embedded = m_source.GetEmbeddedTexture(reference.C_Str());
        if (!embedded) {
            return {name};
        }
        const auto* bytes = reinterpret_cast<const uchar*>(embedded->pcData);
        // With a height it is bare texels, and without one a file.
        return {embedded->mFilename.length > 0 ? QString::fromUtf8(embedded->mFilename.C_Str()) : name,
                embedded->mHeight > 0
                    ? encodePng({bytes, int(embedded->mWidth), int(embedded->mHeight), QImage::Format_ARGB32})
                    : QByteArray::fromRawData(reinterpret_cast<const char*>(bytes), embedded->mWidth),
                name};
    }

    const aiScene& m_source;
    SourceFormat m_format;
    TextureLoader& m_textures;
};

} // namespace

void addAssimpMaterials(const AssimpFile& file, SceneBuilder& builder) {
    const aiScene& source = file.source();
    // For each material in use, whether a mesh of it has vertex colours.
    std::map<unsigned, bool> isPainted;
    MaterialReader reader(file, builder);
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        require(mesh->mMaterialIndex < source.mNumMaterials, "a mesh names a material that the file lacks");
        isPainted[mesh->mMaterialIndex] |= mesh->HasVertexColors(0);
    }
    for (const unsigned index : isPainted | std::views::keys) {
        reader.prefetch(*source.mMaterials[index]);
    }
    builder.scene.materials.resize(source.mNumMaterials);
    for (const auto& [index, hasVertexColors] : isPainted) {
        builder.scene.materials[index] = reader.read(*source.mMaterials[index], hasVertexColors);
        builder.nameMaterial(index, QString::fromUtf8(source.mMaterials[index]->GetName().C_Str()));
    }
}

} // namespace celsmith
