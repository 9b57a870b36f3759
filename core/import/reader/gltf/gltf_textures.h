#pragma once

#include "core/import/gltf_file.h"
#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// The numbers of a JSON list, over those of `vector`.
glm::vec4 vectorOf(const Json& list, glm::vec4 vector);

/// `owner[key]`, or `fallback`. `owner` may be null.
template <typename T>
T valueOr(const Json& owner, const char* key, T fallback) {
    const Json& value = member(owner, key);
    return value.is_null() ? std::move(fallback) : value.get<T>();
}

glm::mat3 uvTransformOf(glm::vec2 offset, glm::vec2 scale, float turn);

/// The file's UV set behind each of the two that a vertex has.
using UvSets = std::array<int, 2>;

/// Turns the texture references of one material after another into slots.
class GltfTextures {
public:
    GltfTextures(GltfFile& file, SceneBuilder& builder) : m_file(file), m_builder(builder) {}

    /// `info` is a `textureInfo`, or null.
    TextureSlot slot(const Json& info, bool isColor);
    /// While this is on, `slot` only starts the decoding, and gives no image.
    void setPrefetching(bool prefetches) { m_prefetches = prefetches; }
    /// Ends a material.
    UvSets takeUvSets();

private:
    const TextureSource& sourceOf(const Json& image);
    int placeUvSet(int set);

    GltfFile& m_file;
    SceneBuilder& m_builder;
    std::map<size_t, TextureSource> m_sources;
    std::array<std::optional<int>, 2> m_uvSets;
    bool m_prefetches = false;
};

} // namespace celsmith
