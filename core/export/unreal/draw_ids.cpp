#include "core/export/unreal/draw_ids.h"

#include "core/compile/programs/draw_tables.h"
#include "core/export/common/screen_export.h"

#include <glm/gtc/type_ptr.hpp>

namespace celsmith::unreal {
namespace {

std::vector<glm::vec4> rowsOf(const VariantScenes& variants, size_t variant, const Sampler& table) {
    const std::vector<float> numbers = tableNumbers(variants.scenes[variant], table);
    std::vector<glm::vec4> texels;
    for (const auto& holders : variants.drawsOf) {
        const float* row = &numbers[holders[variant] ? 8 * (*holders[variant] + 1) : 0];
        texels.insert(texels.end(), {glm::make_vec4(row), glm::make_vec4(row + 4)});
    }
    return texels;
}

std::vector<glm::vec4> rowsOfTheLevel(const CompiledScene& compiled, const QString& table) {
    const glm::vec4 none(0);
    if (table != lineStyleTableName) {
        return {none, none, glm::vec4(1), none, none, none};
    }
    auto [plain, paint] = lineStyleEntry(compiled, std::nullopt);
    plain.y = plain.z = -1;
    return {plain, paint, plain, paint, {0, -1, -1, 0}, none};
}

} // namespace

DrawIds::DrawIds(const Tables& rows, size_t drawCount) {
    for (const auto& key : rows | std::views::keys) {
        m_tables[key].assign(2, glm::vec4(0));
    }
    std::map<std::vector<float>, int> ids;
    for (size_t draw = 0; draw < drawCount; ++draw) {
        std::vector<float> all;
        for (const auto& texels : rows | std::views::values) {
            all.append_range(std::span(glm::value_ptr(texels[2 * draw]), 4));
            all.append_range(std::span(glm::value_ptr(texels[2 * draw + 1]), 4));
        }
        const auto [entry, isNew] = ids.try_emplace(all, m_count + 1);
        m_idOfDraw.push_back(entry->second);
        if (isNew) {
            ++m_count;
            for (const auto& [key, texels] : rows) {
                m_tables[key].append_range(std::span(texels).subspan(2 * draw, 2));
            }
        }
    }
}

Result<DrawIds> DrawIds::assign(const VariantScenes& variants, const std::vector<ScreenPlan>& chains) {
    Tables rows;
    for (size_t variant = 0; variant < chains.size(); ++variant) {
        for (const ScreenPassPlan& pass : chains[variant].passes) {
            for (const Sampler& sampler : pass.bindings.samplers) {
                if (sampler.table) {
                    rows[{variant, sampler.name}] = rowsOf(variants, variant, sampler);
                }
            }
        }
    }
    DrawIds ids(rows, variants.drawsOf.size());
    // With too many, lines give up the borders between objects, and then those between materials.
    for (const int border : {2, 1}) {
        if (size_t(ids.m_count) > mostIds) {
            for (auto& [key, texels] : rows) {
                for (size_t at = 0; key.second == lineStyleTableName && at < texels.size(); at += 2) {
                    texels[at][border] = 0;
                }
            }
            ids = DrawIds(rows, variants.drawsOf.size());
        }
    }
    if (size_t(ids.m_count) > mostIds) {
        return failure(QString("masks and line styles tell %1 kinds of surface apart, and Unreal has room for %2")
                           .arg(ids.m_count)
                           .arg(mostIds));
    }
    for (auto& [key, texels] : ids.m_tables) {
        texels.append_range(rowsOfTheLevel(variants.scenes[key.first], key.second));
    }
    return ids;
}

} // namespace celsmith::unreal
