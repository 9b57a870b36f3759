#pragma once

#include "core/import/gltf_accessor.h"
#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// Builds a small glTF file, piece by piece.
class GltfMaker {
public:
    GltfMaker();

    /// Gives the accessor. Whole numbers are normalised if `normalised`.
    template <typename Item>
    size_t add(const std::vector<Item>& items, bool normalised = false) {
        if constexpr (std::is_arithmetic_v<Item>) {
            return addAccessor(std::as_bytes(std::span(items)), componentOf<Item>(), 1, items.size(), normalised);
        } else {
            using Number = typename Item::value_type;
            return addAccessor(std::as_bytes(std::span(items)), componentOf<Number>(), sizeof(Item) / sizeof(Number),
                               items.size(), normalised);
        }
    }

    /// A mesh of one card, a metre square and facing +Z, with `changes` patched into its primitive.
    size_t addCard(const Json& changes = Json::object());
    /// An unlit material.
    size_t addPaint(const QString& name, glm::vec3 color);
    /// A card that is red, and blue in the variant `night`.
    size_t addCardWithVariant();
    /// A texture of one row of colours, unfiltered.
    size_t addTexture(const std::vector<QColor>& row);
    /// A root goes into the first scene.
    size_t addNode(const Json& node, bool isRoot = true);
    /// A clip of one channel.
    template <typename Item>
    void addClip(const Json& target, const char* interpolation, const std::vector<float>& times,
                 const std::vector<Item>& values) {
        const size_t input = add(times);
        json["accessors"][input].update({{"min", {times.front()}}, {"max", {times.back()}}});
        const Json sampler{{"input", input}, {"interpolation", interpolation}, {"output", add(values)}};
        json["animations"].push_back(
            {{"samplers", Json::array({sampler})}, {"channels", Json::array({{{"sampler", 0}, {"target", target}}})}});
    }
    /// Names an extension as used, and gives `{"extensions": {name: contents}}`.
    Json extension(const char* name, const Json& contents);

    QString written(const QString& name = "made.glb");
    std::shared_ptr<const Scene> opened(const ImportOptions& options = {}, const QString& name = "made.glb");

    GltfFile file;
    Json& json = file.json;

private:
    template <typename Number>
    static GltfComponent componentOf() {
        return std::is_floating_point_v<Number> ? GltfComponent::Float
               : sizeof(Number) == 1            ? GltfComponent::UnsignedByte
                                                : GltfComponent::UnsignedShort;
    }
    size_t addAccessor(std::span<const std::byte> bytes, GltfComponent type, size_t width, size_t count,
                       bool normalised);
};

} // namespace celsmith
