#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// How one node of a look fares in one target.
struct ExportNote {
    /// A notice is about no node: it is what the artist should know before the files leave.
    enum Fidelity { Notice, Dropped, Approximated, Exact };

    Fidelity fidelity = Exact;
    QString node; ///< Empty for the look as a whole.
    QString reason;

    QString text() const;
};

/// A note for every node that reaches the picture, by the rules in the target's losses.json.
std::vector<ExportNote> notesFor(const QString& target, const CompiledScene& compiled);

/// What the look names and the model lacks, and the files that would be taken from outside the model's folder.
std::vector<ExportNote> noticesFor(const CompiledScene& compiled);

} // namespace celsmith
