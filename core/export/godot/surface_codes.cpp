#include "core/export/godot/surface_codes.h"

#include "core/compile/host/contract.h"
#include "core/compile/point_shading.h"
#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"
#include "core/compile/programs/binder.h"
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
/// The roughness that a game's own surfaces are likeliest to have, short of 1.
constexpr int halfRough = 63;
constexpr size_t mostMasks = 4;

int rankOf(std::map<int, int>& ranks, int key) {
    return ranks.try_emplace(key, int(ranks.size())).first->second;
}

} // namespace

PaintSteps paintStepsOf(const MaterialPlan& plan, const CompiledScene& compiled) {
    if (!plan.paintsLineWidth && !plan.paintsMedia) {
        return {};
    }
    // Strokes seldom touch all of the model's materials that share a graph.
    Program id = plan.surface;
    id.results = {{"id", id.results["id"]}};
    const QSet<QString> read = id.reads().names;
    const bool isEven = std::ranges::none_of(read, [](const QString& name) {
        return name != "draw_id" && !contract().variables.value(name).fromHost.isEmpty();
    });
    if (isEven && PointShading(compiled, plan, {{"draw_id", Numbers(1)}}).result("id").x == 1) {
        return {};
    }
    return {plan.paintsLineWidth ? 8 : 1, plan.paintsMedia ? 4 : 1};
}

SurfaceCodes::SurfaceCodes(const CompiledScene& compiled, const ScreenPlan& screen) : m_compiled(compiled) {
    findMasks(screen);
    for (size_t i = 0; m_drawsBorders && i < compiled.look.nodes.size(); ++i) {
        if (compiled.look.nodes[i].gives(PortType::Lines)) {
            m_styles.emplace_back(i);
        }
    }
    std::vector<size_t> masksOfDraws(compiled.draws().size());
    for (size_t bit = 0; bit < m_masks.size(); ++bit) {
        const std::vector<float> numbers = tableNumbers(compiled, m_masks[bit]);
        for (size_t draw = 0; draw < masksOfDraws.size(); ++draw) {
            masksOfDraws[draw] |= size_t(numbers[8 * (draw + 1)] > 0) << bit;
        }
    }
    std::map<size_t, std::map<int, int>> materials;
    std::map<size_t, std::map<int, int>> objects;
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        const CompiledMaterial& material = compiled.materialOf(draw);
        const bool hasPlainLines = lineStyleEntry(compiled, material.lineStyle) == lineStyleEntry(compiled, {});
        const size_t style = m_drawsBorders && !hasPlainLines
                                 ? size_t(std::ranges::find(m_styles, material.lineStyle) - m_styles.begin())
                                 : 0;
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
        if (const PaintSteps steps = paintStepsOf(material.plan, compiled); steps.count() > 1) {
            m_ofDraws.back() = addRun(steps, size_t(kind), compiled.draws()[draw].material);
        }
    }
}

void SurfaceCodes::findMasks(const ScreenPlan& screen) {
    QMap<QString, Sampler> tables;
    for (const ScreenPassPlan& pass : screen.passes) {
        for (const Sampler& sampler :
             pass.bindings.samplers | std::views::filter([](const Sampler& it) { return bool(it.table); })) {
            tables[sampler.name] = sampler;
        }
    }
    m_drawsBorders = tables.remove(lineStyleTableName) > 0;
    m_maskTables = tables.keys();
    Binder binder(m_compiled.look, nullptr);
    for (const Node* node : activeChain(m_compiled.look)) {
        const QString table = binder.prefix(*node) + "_objects";
        if (!tables.contains(table) || node->get<Parts>(maskInputOf(*node)->id).empty()) {
            continue;
        }
        if (m_masks.size() < mostMasks) {
            m_masks.push_back(tables[table]);
        } else {
            m_nodesLeftOut << node->id;
        }
    }
}

std::vector<ExportNote> SurfaceCodes::losses() const {
    std::vector<ExportNote> notes;
    for (const QString& node : m_nodesLeftOut) {
        notes.push_back({ExportNote::Dropped, node,
                         QString("the objects of its mask, since only %1 nodes can list any").arg(mostMasks)});
    }
    if (firstOfKinds + kindCount() - 2 > highestCode) {
        notes.push_back(
            {ExportNote::Approximated, {}, "there are too many sets of masks and line styles to tell them all apart"});
    }
    return notes;
}

int SurfaceCodes::addRun(PaintSteps steps, size_t kind, size_t material) {
    const bool hasRoomForBorders = m_drawsBorders && last() + steps.count() < halfRough;
    std::vector<int> alike;
    for (const PaintedRun& run : m_runs) {
        if (run.steps.count() == steps.count() && run.kind == kind) {
            if (run.material == material) {
                return run.first;
            }
            alike.push_back(run.first);
        }
    }
    // In turn, so that most neighbours still differ.
    if (!hasRoomForBorders && !alike.empty()) {
        return alike[material % alike.size()];
    }
    // With no room left, it shares the end of the last run.
    if (last() + steps.count() > highestCode) {
        return highestCode + 1 - steps.count();
    }
    return m_runs.emplace_back(last() + 1, steps, kind, material).first;
}

int SurfaceCodes::kindCount() const {
    return int(m_styles.size() << m_masks.size());
}

int SurfaceCodes::last() const {
    return m_runs.empty() ? lastUnpainted() : m_runs.back().first + m_runs.back().steps.count() - 1;
}

int SurfaceCodes::lastUnpainted() const {
    return kindCount() == 1 && !m_drawsBorders ? firstOfMaterials
                                               : std::min(firstOfKinds + kindCount() - 2, highestCode);
}

Json SurfaceCodes::tables() const {
    Json tables = Json::object();
    for (int code = 0; code <= last() + 2; ++code) {
        const auto found = std::ranges::find_if(
            m_runs, [&](const PaintedRun& it) { return code >= it.first && code < it.first + it.steps.count(); });
        const bool isPlainKind = code >= firstOfKinds && code <= lastUnpainted();
        const PaintedRun run =
            found != m_runs.end() ? *found : PaintedRun{code, {}, size_t(isPlainKind ? code - firstOfKinds + 1 : 0)};
        const size_t kind = run.kind;
        const Numbers paint =
            evaluate(shadingFunction("paintAtStep"),
                     {Numbers(code - run.first), Numbers(run.steps.ofWidth), Numbers(run.steps.ofMedia)});
        const auto append = [&](const QString& table, const std::array<glm::vec4, 2>& entry) {
            for (int i = 0; i < 8; ++i) {
                tables[table.toStdString()].push_back(entry[size_t(i / 4)][i % 4]);
            }
        };
        for (const QString& table : m_maskTables) {
            // A table without a bit gets the one above the highest, which no kind has.
            const auto bit = size_t(std::ranges::find(m_masks, table, &Sampler::name) - m_masks.begin());
            append(table, {glm::vec4(kind / m_styles.size() >> bit & 1U, 1 - paint.y, 0, 0)});
        }
        if (m_drawsBorders) {
            auto entry = lineStyleEntry(m_compiled, m_styles[kind % m_styles.size()]);
            const bool isObject = found == m_runs.end() && code >= firstOfObjects && code < firstOfKinds;
            entry[0].x = code == 0 || code == last() + 2 ? 0 : entry[0].x * float(paint.x);
            entry[0].y = float(isObject ? firstOfObjects : run.first);
            entry[0].z = float(isObject || code > last() ? code : 0);
            append(lineStyleTableName, entry);
        }
    }
    return tables;
}

} // namespace celsmith::godot
