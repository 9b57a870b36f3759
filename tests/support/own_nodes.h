#pragma once

#include "tests/support/shot.h"

namespace celsmith {

/// A file of the worked example, taken from docs/own-nodes.md: `stripes.node.json` or `stripes.glsl`.
QByteArray exampleFile(const QString& name);

/// A folder that stands for the studio's.
QString ownFolder();
/// These two change its files, and do not read them.
void writeOwnFile(const QString& name, const QByteArray& bytes);
void emptyOwnFolder();
/// Reads it, as the program does when it starts.
void installOwnNodes();

/// Stripes; `ledge`, a lighting node with a ramp; and `ghost`, a screen effect with a pass. The last two have names and
/// texts that would break out of an export if they could.
void writeExampleNodes();

/// The sample under all three, within nested groups and a group on the screen chain.
Shot groupsAndOwnNodesShot(QSize size);

} // namespace celsmith
