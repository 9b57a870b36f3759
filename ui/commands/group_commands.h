#pragma once

#include "ui/document/document.h"

namespace celsmith {

/// The selected nodes that stand for groups.
QStringList selectedGroups(const Document& document);
/// Opens the graph of a material or a group. Does nothing for any other node.
void openNode(Document& document, const QString& id);

/// Opens the new group.
void groupSelection(Document& document);
void ungroupSelection(Document& document);
void makeSelectionSingleUser(Document& document);

} // namespace celsmith
