#include "core/export/common/game_ids.h"

#include "core/compile/programs/draw_tables.h"

namespace celsmith {

size_t addGameIds(Json& tables, const CompiledScene& compiled) {
    for (const auto& [name, numbers] : tables.items()) {
        std::array<glm::vec4, 4> texels{};
        if (name == lineStyleTableName) {
            std::ranges::copy(lineStyleEntry(compiled, std::nullopt), texels.begin());
            texels[0].y = texels[0].z = texels[2].y = texels[2].z = -1;
        }
        for (const glm::vec4 texel : texels) {
            numbers.insert(numbers.end(), {texel.x, texel.y, texel.z, texel.w});
        }
    }
    return compiled.draws().size() + 1;
}

} // namespace celsmith
