#pragma once

#include "ui/document/document.h"
#include "ui/nodes/node_box.h"

#include <QPainter>

namespace celsmith {

/// A frame is held by its title, or resized by its corner.
struct FrameGrip {
    size_t index = 0; ///< Into the look's frames.
    bool isCorner = false;
};

std::optional<FrameGrip> frameAt(const Document& document, QPointF point);
QStringList nodesWithin(const Frame& frame, const NodeBoxes& boxes);
void paintFrame(QPainter& painter, const Frame& frame);

/// Puts a frame round the selected nodes, and asks for its note.
void frameSelection(Document& document, const NodeBoxes& boxes, QWidget* host);
void editNote(Document& document, size_t index, QWidget* host);
void offerFrameMenu(Document& document, size_t index, QWidget* host, QPoint screenPoint);
/// Lays out the open canvas. Its frames go with their nodes.
void arrangeWithFrames(Document& document, const NodeBoxes& boxes);

} // namespace celsmith
