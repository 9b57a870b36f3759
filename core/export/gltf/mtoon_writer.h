#pragma once

#include "core/import/gltf_file.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Writes materials for a glTF file, and adds their textures to it, each image once.
class MToonWriter {
public:
    explicit MToonWriter(GltfFile& file) : m_file(file) {}

    /// The core material, with MToon 1.0 unless the file is a VRM 0.x.
    Json gltfMaterial(const ModelMaterial& material);
    /// An entry of VRM 0.x's `materialProperties`: the inverse of the importer's mapping.
    Json version0(const ModelMaterial& material);
    /// Gives its index.
    size_t texture(const TextureSlot& slot);

private:
    Json version1(const ModelMaterial& material);
    void extend(Json& owner, const std::string& name, const Json& extension);
    size_t append(const char* list, const Json& entry);
    bool addMap(Json& owner, const char* key, const TextureSlot& slot);

    GltfFile& m_file;
    std::map<std::shared_ptr<const Image>, size_t> m_images;
    std::map<std::pair<size_t, std::string>, size_t> m_textures;
};

} // namespace celsmith
