#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The measures of a node on the canvas, whose positions a look stores. An only output sits in the header.
inline constexpr int nodeWidth = 184;
inline constexpr int nodeColumnWidth = nodeWidth + 48;
inline constexpr int nodeHeaderHeight = 28;
inline constexpr int nodeRowHeight = 22;

/// The inputs that get a row on the node: those with a control there, those that are only a socket, and wired ones.
std::vector<const Port*> shownInputs(const Look& look, const Node& node);

/// A small picture of what a node gives, which stands on top of it.
inline constexpr int nodePreviewSize = 44;
bool hasPreview(const Node& node);

/// With the gap that it needs below it.
int heightOf(const Look& look, const Node& node);

/// Below all that stands in the column before the root of a canvas.
QPoint placeForNewNode(const Look& look, const QString& canvas);

/// Moves a node down until it covers no other.
void moveClear(Look& look, const QString& id);

/// For a node that has gone into `wire`: moves it clear of the wire's start, and all that follows clear of it.
void makeRoomOnWire(Look& look, const QString& id, const Wire& wire);

/// Puts one canvas in columns, each node to the left of those that it feeds. A tall column is folded into several.
void arrangeCanvas(Look& look, const QString& material);
void arrangeLook(Look& look);

} // namespace celsmith
