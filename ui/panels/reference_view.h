#pragma once

#include "ui/document/document.h"
#include "ui/tasks/latest_task.h"

#include <QWidget>

namespace celsmith {

/// The pinned image. The wheel zooms, a drag pans, and a click picks a colour.
class ReferenceView : public QWidget {
    Q_OBJECT

public:
    explicit ReferenceView(Document& document);

    bool hasImage() const { return !m_image.isNull(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void follow();
    QTransform toWidget() const;

    Document& m_document;
    QString m_path;
    QString m_problem;
    QImage m_image;
    QImage m_small; ///< Shown until it is zoomed in, since painting cannot shrink far without aliasing.
    QTransform m_view;
    QPointF m_pressed;
    QPointF m_last;
    LatestTask m_loading;
};

} // namespace celsmith
