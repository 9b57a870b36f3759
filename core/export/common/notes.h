#pragma once

#include "core/compile/compiled_scene.h"
#include "core/compile/host/host.h"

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

/// The nodes that reach the picture.
std::vector<const Node*> nodesInUse(const CompiledScene& compiled);
/// The features of the host contract that the look needs as a whole.
QStringList needsOfLook(const CompiledScene& compiled);

/// A note for every node in use. It is exact only if the host has all that it needs, with no loss.
std::vector<ExportNote> notesFor(const Host& host, const CompiledScene& compiled);

/// Adds `losses`, so that their nodes no longer count as exact.
std::vector<ExportNote> withLosses(std::vector<ExportNote> notes, const std::vector<ExportNote>& losses);

/// What the look names and the model lacks, and the files that would be taken from outside the model's folder.
std::vector<ExportNote> noticesFor(const CompiledScene& compiled);

} // namespace celsmith
