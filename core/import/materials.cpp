#include "core/import/materials.h"

#include "core/import/images.h"
#include "core/import/mtoon.h"
#include "core/text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QRegularExpression>

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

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

/// Assimp's transform works on UVs whose V runs up the image. For glTF it restates KHR_texture_transform with the
/// rotation negated and the offset moved to a centre pivot, which is undone here.
glm::mat3 toUvTransform(const aiUVTransform& source, SourceFormat format) {
    const glm::vec2 scale(source.mScaling.x, source.mScaling.y);
    const float cosine = std::cos(source.mRotation);
    const float sine = -std::sin(source.mRotation);
    glm::vec2 offset(source.mTranslation.x, 1 - scale.y - source.mTranslation.y);
    if (format == SourceFormat::Gltf) {
        offset = {source.mTranslation.x - 0.5f * scale.x * (-cosine + sine + 1),
                  0.5f * scale.y * (sine + cosine - 1) + 1 - scale.y - source.mTranslation.y};
    }
    return {cosine * scale.x, -sine * scale.x, 0, sine * scale.y, cosine * scale.y, 0, offset.x, offset.y, 1};
}

/// Formats other than glTF name no alpha mode: mostly-on-or-off alpha is a cutout, and the rest is blended.
AlphaMode inferAlphaMode(const QImage& pixels) {
    qsizetype clear = 0;
    qsizetype partial = 0;
    qsizetype solid = 0;
    for (qsizetype i = 3; i < pixels.sizeInBytes(); i += 4) {
        const int alpha = pixels.constBits()[i];
        ++(alpha < 16 ? clear : alpha < 240 ? partial : solid);
    }
    return partial > solid ? AlphaMode::Blend : clear > 0 && solid > 0 ? AlphaMode::Cutout : AlphaMode::Opaque;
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
    MaterialReader(const aiScene& source, SourceFormat format, const QMap<QString, QString>& relinks, Scene& scene)
        : m_source(source), m_format(format), m_relinks(relinks), m_scene(scene) {}

    /// For the maps that Assimp does not pass on.
    std::shared_ptr<const Image> gltfImage(GltfFile& file, size_t index) {
        const Json entry = file.json.at("images").at(index);
        const std::string uri = entry.value("uri", "");
        if (!uri.empty() && !uri.starts_with("data:")) {
            return image(QString::fromStdString(uri));
        }
        QBuffer bytes;
        bytes.setData(uri.empty() ? file.bufferView(entry.at("bufferView")).toByteArray() : decodeDataUri(uri));
        for (unsigned i = 0; i < m_source.mNumTextures; ++i) {
            if (const aiTexture& held = *m_source.mTextures[i];
                QByteArrayView(reinterpret_cast<const char*>(held.pcData), held.mWidth) == bytes.data()) {
                return image('*' + QString::number(i));
            }
        }
        const QString name = entry.value("name", QString("image %1").arg(index));
        return remember("#" + QString::number(index), name, [&] { return decodeImage(bytes, name); });
    }

    ModelMaterial read(const aiMaterial& source, bool hasVertexColors) {
        ModelMaterial material;
        material.baseMap = slot(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material.normalMap = slot(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        material.emissionMap = slot(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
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
        if (m_format == SourceFormat::Gltf) {
            applyGltfRules(source, material);
        } else {
            applyClassicRules(source, material);
        }
        return material;
    }

private:
    static void applyGltfRules(const aiMaterial& source, ModelMaterial& material) {
        const std::string mode = property(source, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
        material.alphaMode = mode == "MASK"    ? AlphaMode::Cutout
                             : mode == "BLEND" ? AlphaMode::Blend
                                               : AlphaMode::Opaque;
        material.alphaCutoff = property(source, AI_MATKEY_GLTF_ALPHACUTOFF, material.alphaCutoff);
        material.normalScale = property(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1.0f);
        material.occlusionStrength = property(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1.0f);
        if (float glossiness = 0; source.Get(AI_MATKEY_GLOSSINESS_FACTOR, glossiness) == AI_SUCCESS) {
            // The older specular-glossiness form, whose colour Assimp gives as the diffuse one.
            const auto diffuse = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1));
            material.baseColor = {diffuse.r, diffuse.g, diffuse.b, diffuse.a};
            material.metallic = 0;
            material.roughness = 1 - glossiness;
        }
        material.roughnessMap.channel = 1;
        material.metallicMap.channel = 2;
        if (source.GetTextureCount(aiTextureType_EMISSIVE) > 0 && !material.emissionMap.image) {
            material.emission = glm::vec3(0);
        }
    }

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

    TextureSlot slot(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString reference;
            unsigned uvSet = 0;
            std::array<aiTextureMapMode, 3> wrap{};
            if (source.GetTexture(type, 0, &reference, nullptr, &uvSet, nullptr, nullptr, wrap.data()) != AI_SUCCESS) {
                continue;
            }
            constexpr int gltfNearest = 9728;
            TextureSlot found{.image = image(QString::fromUtf8(reference.C_Str())),
                              .uvSet = uvSet == 1 ? 1 : 0,
                              .wrapU = toWrap(wrap[0]),
                              .wrapV = toWrap(wrap[1]),
                              .nearest = property(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gltfNearest};
            if (aiUVTransform transform; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS) {
                found.uvTransform = toUvTransform(transform, m_format);
            }
            return found;
        }
        return {};
    }

    std::shared_ptr<const Image> image(const QString& reference) {
        const aiTexture* embedded = m_source.GetEmbeddedTexture(reference.toUtf8().constData());
        const bool isNamed = embedded && embedded->mFilename.length > 0;
        return remember(reference, isNamed ? QString::fromUtf8(embedded->mFilename.C_Str()) : reference, [&] {
            return embedded ? decode(*embedded) : loadFile(findTexture(reference, QFileInfo(m_scene.path).path()));
        });
    }

    Result<std::shared_ptr<const Image>> loadFile(const QString& path) {
        if (!path.isEmpty()) {
            m_scene.textureFiles << QFileInfo(path).absoluteFilePath();
        }
        return loadImage(path);
    }

    /// `name` is what the artist is told, and relinks by.
    std::shared_ptr<const Image> remember(const QString& key, const QString& name,
                                          const std::function<Result<std::shared_ptr<const Image>>()>& load) {
        if (!m_images.contains(key)) {
            const auto loaded = m_relinks.contains(name)
                                    ? loadFile(m_relinks[name]).or_else([&](const QString&) { return load(); })
                                    : load();
            if (!loaded) {
                m_scene.missingTextures << name;
            }
            m_images.insert(key, loaded.value_or(nullptr));
        }
        return m_images.value(key);
    }

    static Result<std::shared_ptr<const Image>> decode(const aiTexture& texture) {
        const QString name = QString::fromUtf8(texture.mFilename.C_Str()).replace('\\', '/').section('/', -1);
        if (texture.mHeight > 0) {
            const QImage texels(reinterpret_cast<const uchar*>(texture.pcData), int(texture.mWidth),
                                int(texture.mHeight), QImage::Format_ARGB32);
            return std::make_shared<const Image>(name, texels.convertToFormat(QImage::Format_RGBA8888));
        }
        QBuffer bytes;
        bytes.setData(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
        return decodeImage(bytes, QFileInfo(name).completeBaseName() + '.' + texture.achFormatHint);
    }

    const aiScene& m_source;
    SourceFormat m_format;
    const QMap<QString, QString>& m_relinks;
    Scene& m_scene;
    QHash<QString, std::shared_ptr<const Image>> m_images;
};

/// A modelled outline is one-sided and plain, and either says so in its name or is dark and inside out.
bool isShell(const Scene& scene, size_t index) {
    static const QRegularExpression named("outline|hull|輪郭|アウトライン", QRegularExpression::CaseInsensitiveOption);
    const ModelMaterial& material = scene.materials[index];
    if (material.twoSided || material.baseMap.image || material.mtoon ||
        glm::length(glm::vec3(material.baseColor)) > 0.3f) {
        return false;
    }
    double volume = 0;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = *instance.mesh;
        const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[i]].position - mesh.bounds.centre(); };
        for (size_t i = 0; mesh.material == index && i < mesh.indices.size(); i += 3) {
            volume += glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))) / std::pow(mesh.bounds.radius(), 3);
        }
    }
    return scene.instances.size() > 1 && (volume < -0.5 || (material.name.contains(named) && volume <= 0));
}

} // namespace

void importMaterials(const aiScene& source, SourceFormat format, GltfFile* gltf, const QMap<QString, QString>& relinks,
                     Scene& scene) {
    std::vector<bool> used(source.mNumMaterials);
    std::vector<bool> painted(source.mNumMaterials);
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
        used[mesh->mMaterialIndex] = true;
        painted[mesh->mMaterialIndex] = painted[mesh->mMaterialIndex] || mesh->HasVertexColors(0);
    }
    MaterialReader reader(source, format, relinks, scene);
    UniqueNames names("#");
    scene.materials.resize(source.mNumMaterials);
    for (unsigned i = 0; i < source.mNumMaterials; ++i) {
        if (used[i]) {
            const QString name = QString::fromUtf8(source.mMaterials[i]->GetName().C_Str());
            scene.materials[i] = reader.read(*source.mMaterials[i], painted[i]);
            scene.materials[i].name = names.take(name.isEmpty() ? "Material" : name);
        }
    }
    if (gltf) {
        importMToon(*gltf, [&](size_t index) { return reader.gltfImage(*gltf, index); }, scene);
    }
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        scene.materials[i].isShell = isShell(scene, i);
    }
}

} // namespace celsmith
