#include "core/import/reader/gltf/gltf_textures.h"

namespace celsmith {

glm::vec4 vectorOf(const Json& list, glm::vec4 vector) {
    for (size_t i = 0; i < std::min<size_t>(list.size(), 4); ++i) {
        vector[int(i)] = list.at(i).get<float>();
    }
    return vector;
}

glm::mat3 uvTransformOf(glm::vec2 offset, glm::vec2 scale, float turn) {
    return {glm::vec3(std::cos(turn), -std::sin(turn), 0) * scale.x,
            glm::vec3(std::sin(turn), std::cos(turn), 0) * scale.y, glm::vec3(offset, 1)};
}

const TextureSource& GltfTextures::sourceOf(const Json& image) {
    const Json& entry = m_file.entry("images", image);
    const size_t index = image;
    if (!m_sources.contains(index)) {
        const std::string uri = entry.value("uri", "");
        const QString name = valueOr(entry, "name", QString());
        m_sources[index] = !uri.empty() && !uri.starts_with("data:")
                               ? TextureSource{QString::fromStdString(uri)}
                               : TextureSource{name.isEmpty() ? QString("image %1").arg(index) : name,
                                               uri.empty() ? m_file.bufferView(entry.at("bufferView")).toByteArray()
                                                           : decodeDataUri(uri),
                                               QString("*%1").arg(index)};
    }
    return m_sources[index];
}

int GltfTextures::placeUvSet(int set) {
    const int usual = set == 0 ? 0 : 1;
    for (const int place : {usual, 1 - usual}) {
        if (m_uvSets[size_t(place)].value_or(set) == set) {
            m_uvSets[size_t(place)] = set;
            return place;
        }
    }
    m_builder.note("a material reads more than two UV sets; its further maps follow the first");
    return 0;
}

UvSets GltfTextures::takeUvSets() {
    const auto [first, second] = std::exchange(m_uvSets, {});
    return {first.value_or(0), second.value_or(1)};
}

TextureSlot GltfTextures::slot(const Json& info, bool isColor) {
    if (valueOr(info, "index", -1) < 0) {
        return {};
    }
    const Json& texture = m_file.entry("textures", info["index"]);
    // In order of preference. KTX2 and AVIF come last, and are then named as unreadable.
    const std::array holders{&extensionOf(texture, "EXT_texture_webp"), &texture,
                             &extensionOf(texture, "MSFT_texture_dds"), &extensionOf(texture, "KHR_texture_basisu"),
                             &extensionOf(texture, "EXT_texture_avif")};
    const auto holder = std::ranges::find_if(holders, [](const Json* it) { return it->contains("source"); });
    if (holder == holders.end()) {
        return {};
    }
    const TextureSource& source = sourceOf((**holder)["source"]);
    if (m_prefetches) {
        m_builder.textures().prefetch(source);
        return {};
    }
    const Json sampler = valueOr(texture, "sampler", -1) < 0 ? Json() : m_file.entry("samplers", texture["sampler"]);
    const auto wrap = [&](const char* key) {
        const int mode = valueOr(sampler, key, 0);
        return mode == 33071 ? Wrap::Clamp : mode == 33648 ? Wrap::Mirror : Wrap::Repeat;
    };
    constexpr int nearestFilter = 9728;
    const Json& moved = extensionOf(info, "KHR_texture_transform");
    return {m_builder.textures().load(source, isColor),
            placeUvSet(valueOr(moved, "texCoord", valueOr(info, "texCoord", 0))),
            uvTransformOf(vectorOf(member(moved, "offset"), glm::vec4(0)),
                          vectorOf(member(moved, "scale"), glm::vec4(1)), valueOr(moved, "rotation", 0.0f)),
            wrap("wrapS"),
            wrap("wrapT"),
            valueOr(sampler, "magFilter", 0) == nearestFilter};
}

} // namespace celsmith
