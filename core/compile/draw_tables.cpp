#include "core/compile/draw_tables.h"

#include "core/look/parts.h"

namespace celsmith {
namespace {

using Entry = std::array<glm::vec4, 2>;

std::shared_ptr<const Image> makeTable(const Stage& stage, const std::function<Entry(const Draw&)>& entryOf) {
    constexpr int width = 1024;
    QImage texels(width, int(2 * (stage.draws.size() + 1) / width + 1), QImage::Format_RGBA32FPx4);
    texels.fill(Qt::transparent);
    for (size_t i = 0; i < stage.draws.size(); ++i) {
        if (stage.draws[i].instance.object >= 0) {
            const Entry entry = entryOf(stage.draws[i]);
            std::memcpy(texels.bits() + (i + 1) * sizeof(Entry), &entry, sizeof(Entry));
        }
    }
    return std::make_shared<const Image>("table", texels);
}

Node lineStyleOf(const Stage& stage, const StagedMaterial& material) {
    const Node* surface = material.lookMaterial.isEmpty() ? nullptr : stage.look.root(material.lookMaterial);
    const auto wired = surface ? stage.look.activeSources({surface->id, "lines"}) : std::vector<const Node*>();
    return wired.empty() ? Node::make({}, "line_style") : *wired.front();
}

} // namespace

std::shared_ptr<const Image> maskTable(const Stage& stage, const Parts& parts) {
    return makeTable(stage, [&](const Draw& draw) {
        const bool listed =
            std::ranges::any_of(parts, [&](const Part& part) { return covers(part, *stage.scene, draw.instance); });
        return Entry{glm::vec4(listed ? 1 : 0)};
    });
}

std::shared_ptr<const Image> lineStyleTable(const Stage& stage) {
    std::vector<Entry> styles;
    for (const StagedMaterial& material : stage.materials) {
        const Node style = lineStyleOf(stage, material);
        styles.push_back({glm::vec4(style.get<bool>("drawn") ? style.number("width_scale") : 0, styles.size(), 0,
                                    style.get<bool>("own_color")),
                          glm::vec4(style.get<Color>("color").linear(), style.number("from_surface"))});
    }
    return makeTable(stage, [&](const Draw& draw) {
        Entry entry = styles[draw.material];
        entry[0].z = float(draw.instance.object);
        return entry;
    });
}

float widestLineStyle(const Stage& stage) {
    float widest = 0;
    for (const StagedMaterial& material : stage.materials) {
        widest = std::max(widest, lineStyleOf(stage, material).number("width_scale"));
    }
    return widest;
}

} // namespace celsmith
