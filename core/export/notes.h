#pragma once

#include "core/shading/stage.h"

namespace celsmith {

/// How one node of a look fares in one target.
struct ExportNote {
    enum Fidelity { Dropped, Approximated, Exact };

    Fidelity fidelity = Exact;
    QString node; ///< Empty for the look as a whole.
    QString reason;

    QString text() const;
};

/// A note for every node that reaches the picture, worst first, by the rules in the target's losses.json.
std::vector<ExportNote> notesFor(const QString& target, const Stage& stage);

} // namespace celsmith
