#pragma once

#include "core/base/json.h"
#include "core/export/common/notes.h"

namespace celsmith::godot {

/// A painted material has a run of codes, one for each step of its paint.
struct PaintSteps {
    int ofWidth = 1;
    int ofMedia = 1;

    int count() const { return ofWidth * ofMedia; }
};

PaintSteps paintStepsOf(const MaterialPlan& plan, const CompiledScene& compiled);

/// What our materials tell the screen chain, as a roughness of so many 127ths. Each code is an id of the chain's
/// tables.
///
/// The codes follow from the look alone, so one chain serves any model. They are few, and low, since a game's own
/// surface of that roughness is taken for one of ours.
class SurfaceCodes {
public:
    static constexpr int ofHull = 1;

    SurfaceCodes(const CompiledScene& compiled, const ScreenPlan& screen);

    int of(size_t draw) const { return m_ofDraws[draw]; }
    /// The id after it is for the game's own surfaces, and the next for those that the chain leaves alone.
    int last() const;
    /// The numbers of each table, by the name of its sampler.
    Json tables() const;
    /// What there are too few codes for.
    std::vector<ExportNote> losses() const;

private:
    struct PaintedRun {
        int first = 0;
        PaintSteps steps;
        size_t kind = 0;
        size_t material = 0;
    };

    void findMasks(const ScreenPlan& screen);
    int lastUnpainted() const;
    /// Gives the first code of its run.
    int addRun(PaintSteps steps, size_t kind, size_t material);
    /// A line style and a set of masks. The first has none of either.
    int kindCount() const;

    const CompiledScene& m_compiled;
    std::vector<std::optional<size_t>> m_styles{std::nullopt};
    QStringList m_maskTables;
    std::vector<Sampler> m_masks; ///< Those of the tables that list anything, and have a bit in a kind.
    QStringList m_nodesLeftOut;   ///< Their masks came after the last bit.
    bool m_drawsBorders = false;
    std::vector<int> m_ofDraws;
    std::vector<PaintedRun> m_runs;
};

} // namespace celsmith::godot
