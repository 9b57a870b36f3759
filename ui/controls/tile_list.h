#pragma once

#include <QListWidget>

namespace celsmith {

/// Square pictures with names, in rows. A picture is asked for only when its tile is painted.
class TileList : public QListWidget {
public:
    explicit TileList(const QString& name);

    QListWidgetItem* addTile(const QString& text, const std::function<QImage()>& picture);
    /// Letters are the window's shortcuts.
    void keyboardSearch(const QString&) override {}

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace celsmith
