#include "core/compile/programs/draw_tables.h"

#include "core/look/parts.h"

namespace celsmith {
namespace {

using Entry = std::array<glm::vec4, 2>;

std::shared_ptr<const Image> makeTable(const CompiledScene& compiled,
                                       const std::function<Entry(const Draw&)>& entryOf) {
    constexpr int width = 1024;
    QImage texels(width, int(2 * (compiled.draws().size() + 1) / width + 1), QImage::Format_RGBA32FPx4);
    texels.fill(Qt::transparent);
    for (size_t i = 0; i < compiled.draws().size(); ++i) {
        if (compiled.draws()[i].instance.object >= 0) {
            const Entry entry = entryOf(compiled.draws()[i]);
            std::memcpy(texels.bits() + (i + 1) * sizeof(Entry), &entry, sizeof(Entry));
        }
    }
    return std::make_shared<const Image>("table", texels);
}

const Node& lineStyleAt(const CompiledScene& compiled, std::optional<size_t> index) {
    static const Node plain = Node::make({}, nodeCatalog().firstGiving(PortType::Lines));
    return index ? compiled.look.nodes[*index] : plain;
}

bool isPainted(const CompiledScene& compiled, const Node& style) {
    return std::ranges::any_of(compiled.materials(), [&](const CompiledMaterial& it) {
        return it.plan.paintsLineWidth && &lineStyleAt(compiled, it.lineStyle) == &style;
    });
}

} // namespace

std::shared_ptr<const Image> maskTable(const Parts& parts, const CompiledScene& compiled) {
    return makeTable(compiled, [&](const Draw& draw) {
        const bool listed =
            std::ranges::any_of(parts, [&](const Part& part) { return covers(part, *compiled.scene, draw.instance); });
        return Entry{glm::vec4(listed ? 1 : 0, 0, 0, 0)};
    });
}

Entry lineStyleEntry(const CompiledScene& compiled, std::optional<size_t> index) {
    const Node& style = lineStyleAt(compiled, index);
    return {glm::vec4(!style.get<bool>("drawn")    ? 0
                      : isPainted(compiled, style) ? 1
                                                   : style.number("width_scale"),
                      0, 0, style.get<bool>("own_color")),
            glm::vec4(style.get<Color>("color").linear(), style.number("from_surface"))};
}

std::shared_ptr<const Image> lineStyleTable(const CompiledScene& compiled) {
    std::vector<Entry> styles;
    for (const CompiledMaterial& material : compiled.materials()) {
        styles.push_back(lineStyleEntry(compiled, material.lineStyle));
        styles.back()[0].y = float(styles.size() - 1);
    }
    return makeTable(compiled, [&](const Draw& draw) {
        Entry entry = styles[draw.material];
        entry[0].z = float(draw.instance.object);
        return entry;
    });
}

float widestLineStyle(const CompiledScene& compiled) {
    float widest = 0;
    for (const std::optional<size_t> index : compiled.plan->lineStyles) {
        const Node& style = lineStyleAt(compiled, index);
        widest = std::max(widest, isPainted(compiled, style) ? float(style.type->input("width_scale")->range.y)
                                                             : style.number("width_scale"));
    }
    return widest;
}

} // namespace celsmith
