#pragma once

#include "core/export/godot/runner.h"
#include "tests/support/shot.h"

namespace celsmith {

inline constexpr QSize engineSize(720, 720);

Shot bypassing(Shot shot, const QString& type);
Shot withoutShadows(Shot shot);

/// How well an engine's picture of a shot agrees with ours.
struct Parity {
    Parity(const Shot& shot, const Pictures& theirs);

    double color; ///< Of the pixels covered in either, the share within 4/255.
    double lines; ///< The lesser share of either's line pixels that lie within a pixel of the other's; 1 with no lines.
    /// Of the pixels that our cast shadows change, the share that the engine has nearer to ours with them than without.
    /// Shadows cover too little for `color` to miss them. 1 with none.
    double shadows;
    /// Likewise for bloom, and for occlusion; the lesser.
    double effects;
};

/// One picture to ask of an engine.
struct EngineCase {
    QString name;
    std::function<Shot()> shot;
    QString model; ///< A real one that it needs; the row is skipped without it.
    double leastColor = 0.97;
    /// Makes the export, where that is not simply the shot's.
    std::function<Export(const Shot&, const QString& target)> exported;
    /// For an export that is wrong on purpose: the measure that must catch it.
    double Parity::* caughtBy = nullptr;
};

/// Gives a test a row for each case, and starts the engine once for many of them.
/// CELSMITH_ROWS, a regular expression, keeps only some.
class EngineRun {
public:
    using Engine = std::function<std::vector<Pictures>(const std::vector<Export>&)>;

    EngineRun(QString target, Engine engine, std::vector<EngineCase> cases);

    void addRows() const;
    void checkCurrentRow();

private:
    void renderFrom(size_t first);

    QString m_target;
    Engine m_engine;
    std::vector<EngineCase> m_cases;
    std::map<size_t, Pictures> m_pictures;
};

} // namespace celsmith
