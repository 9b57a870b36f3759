#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace celsmith {

/// Axis views, the projection, bookmarks, and which buttons move the camera.
class CameraMenu : public QMenu {
    Q_OBJECT

public:
    CameraMenu(Document& document, QWidget* parent);

private:
    void addAxisViews();
    void fillBookmarks();

    Document& m_document;
    QList<QAction*> m_bookmarks;
    QAction* m_afterBookmarks = nullptr;
    QMenu* m_removal = nullptr;
};

} // namespace celsmith
