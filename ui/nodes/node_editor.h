#pragma once

#include "ui/nodes/node_canvas.h"

namespace celsmith {

/// The canvas under a bar with the way back to the top, and the commands that work on nodes.
class NodeEditor : public QWidget {
    Q_OBJECT

public:
    NodeEditor(Document& document, Thumbnails& thumbnails);
    NodeCanvas& canvas() { return *m_canvas; }

signals:
    /// The selected or the open group is to go to the library.
    void savingWanted();

private:
    void addGroupCommands(Document& document);
    QAction* addCommand(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run);

    NodeCanvas* m_canvas;
};

} // namespace celsmith
