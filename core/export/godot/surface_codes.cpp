#include "core/export/godot/surface_codes.h"

#include "core/compile/programs/draw_tables.h"
#include "core/export/common/screen_export.h"

#include <map>

namespace celsmith::godot {
namespace {

// A model of several materials tells those apart, and a model of one its objects.
constexpr int firstOfMaterials = SurfaceCodes::ofHull + 1;
constexpr int materialCodes = 17;
constexpr int firstOfObjects = firstOfMaterials + materialCodes;
constexpr int objectCodes = 7;
constexpr int firstOfKinds = firstOfObjects + objectCodes;
constexpr int highestCode = 126;
constexpr size_t mostMasks = 4;

int rankOf(std::map<int, int>& ranks, int key) {
    return ranks.try_emplace(key, int(ranks.size())).first->second;
}

} // namespace

SurfaceCodes::SurfaceCodes(const CompiledScene& compiled, const ScreenPlan& screen) : m_compiled(compiled) {
    for (const ScreenPassPlan& pass : screen.passes) {
        for (const Sampler& sampler : pass.bindings.samplers) {
            if (sampler.name == lineStyleTableName) {
                m_drawsBorders = true;
            } else if (sampler.table && !std::ranges::contains(m_masks, sampler.name, &Sampler::name)) {
                m_masks.push_back(sampler);
            }
        }
    }
    for (size_t i = 0; m_drawsBorders && i < compiled.look.nodes.size(); ++i) {
        if (compiled.look.nodes[i].gives(PortType::Lines)) {
            m_styles.emplace_back(i);
        }
    }
    std::vector<size_t> masksOfDraws(compiled.draws().size());
    for (size_t bit = 0; bit < std::min(m_masks.size(), mostMasks); ++bit) {
        const std::vector<float> numbers = tableNumbers(compiled, m_masks[bit]);
        for (size_t draw = 0; draw < masksOfDraws.size(); ++draw) {
            masksOfDraws[draw] |= size_t(numbers[8 * (draw + 1)] > 0) << bit;
        }
    }
    std::map<size_t, std::map<int, int>> materials;
    std::map<size_t, std::map<int, int>> objects;
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        const CompiledMaterial& material = compiled.materialOf(draw);
        const size_t style =
            m_drawsBorders ? size_t(std::ranges::find(m_styles, material.lineStyle) - m_styles.begin()) : 0;
        const auto kind = int(style + m_styles.size() * masksOfDraws[draw]);
        const bool isOnlyMaterial = std::ranges::count_if(compiled.materials(), [&](const CompiledMaterial& other) {
                                        return other.model == material.model && !other.plan.isBackdrop;
                                    }) == 1;
        m_ofDraws.push_back(
            material.plan.isShell ? ofHull
            : kind > 0            ? std::min(firstOfKinds + kind - 1, highestCode)
            : !m_drawsBorders     ? firstOfMaterials
            : isOnlyMaterial
                ? firstOfObjects + rankOf(objects[material.model], compiled.draws()[draw].instance.object) % objectCodes
                : firstOfMaterials +
                      rankOf(materials[material.model], int(compiled.draws()[draw].material)) % materialCodes);
    }
}

int SurfaceCodes::kindCount() const {
    return int(m_styles.size() << std::min(m_masks.size(), mostMasks));
}

int SurfaceCodes::last() const {
    return kindCount() == 1 && !m_drawsBorders ? firstOfMaterials
                                               : std::min(firstOfKinds + kindCount() - 2, highestCode);
}

Json SurfaceCodes::tables() const {
    Json tables = Json::object();
    for (int code = 0; code <= last() + 2; ++code) {
        const auto kind = size_t(code >= firstOfKinds && code <= last() ? code - firstOfKinds + 1 : 0);
        const auto append = [&](const QString& table, const std::array<glm::vec4, 2>& entry) {
            for (int i = 0; i < 8; ++i) {
                tables[table.toStdString()].push_back(entry[size_t(i / 4)][i % 4]);
            }
        };
        for (size_t bit = 0; bit < m_masks.size(); ++bit) {
            append(m_masks[bit].name, {glm::vec4(float(kind / m_styles.size() >> bit & 1U))});
        }
        if (m_drawsBorders) {
            auto entry = lineStyleEntry(m_compiled, m_styles[kind % m_styles.size()]);
            const bool isObject = code >= firstOfObjects && code < firstOfKinds;
            entry[0].x = code == 0 || code == last() + 2 ? 0 : entry[0].x;
            entry[0].y = float(isObject ? firstOfObjects : code);
            entry[0].z = float(isObject || code > last() ? code : 0);
            append(lineStyleTableName, entry);
        }
    }
    return tables;
}

} // namespace celsmith::godot
