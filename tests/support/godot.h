#pragma once

#include "core/export/export.h"
#include "tests/support/shot.h"

namespace celsmith {

/// The program that CELSMITH_GODOT names, or `godot` on the path; empty if there is none.
QString godotProgram();

/// One renderer's picture as it is, and with its outlines off. The pixels that differ are its lines.
struct Pictures {
    QImage lined;
    QImage bare;
};

Export godotExportOf(const Shot& shot);
/// Imports the project in real Godot and captures its main scene. With `subfolder`, the export lies there in
/// another project. Any error that Godot prints fails the test.
Pictures renderInGodot(const Export& made, const QString& subfolder = {});

/// How well two pictures over the test backdrop agree.
struct Parity {
    Parity(const Pictures& ours, const Pictures& theirs);

    bool passes(double leastColor = 0.97) const { return color >= leastColor && lines >= 0.95; }
    QByteArray text() const;

    double color; ///< Of the pixels covered in either, the share within 4/255.
    double lines; ///< The lesser share of either's line pixels that lie within a pixel of the other's.
};

} // namespace celsmith
