#pragma once

#include "ui/commands/node_commands.h"
#include "ui/controls/value_gesture.h"
#include "ui/nodes/frames.h"
#include "ui/nodes/node_box.h"
#include "ui/tasks/thumbnails.h"

namespace celsmith {

/// Draws the open canvas straight from the document, and turns the mouse into edits.
class NodeCanvas : public QWidget {
    Q_OBJECT

public:
    NodeCanvas(Document& document, Thumbnails& thumbnails);

    void frameAll();
    /// At the pointer if it is over the canvas, else in the middle.
    void openSearch();
    void pasteAtPointer();
    void setShowsPreviews(bool shows);
    /// What is wrong with a node; empty if nothing.
    QString problemOf(const QString& id) const;
    const NodeBoxes& boxes() const { return m_boxes; }
    QPoint toWidget(QPointF point) const { return m_view.map(point).toPoint(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Panning {};
    struct Moving {
        QMap<QString, QPoint> starts;
        std::optional<FrameGrip> frame;
        QRect frameStart;
        std::optional<Wire> splits; ///< The wire that a lone node is over.
    };
    struct Boxing {
        QStringList alreadySelected;
    };
    using Drag = std::variant<std::monostate, Panning, Moving, Boxing, LooseEnd, std::unique_ptr<ValueGesture>>;

    void zoom(double wanted, QPointF pivot);
    QPointF toCanvas(QPointF point) const { return m_view.inverted().map(point); }
    void refresh();
    void pressSocket(const CanvasHit& hit);
    void pressNode(const QString& id, bool extend);
    void startMoving(const QStringList& ids, std::optional<FrameGrip> frame = {});
    void move(Moving& moving, QPoint shift);
    std::optional<Wire> wireUnder(const NodeBox& box) const;
    std::optional<QLineF> endsOf(const Wire& wire) const;
    QPoint pointerOrMiddle() const;
    void dropWire(const LooseEnd& end, QPoint screenPoint);
    void showMenu(QPoint screenPoint);
    void paintWires(QPainter& painter, const QRectF& visible) const;

    Document& m_document;
    Thumbnails& m_thumbnails;
    bool m_showsPreviews = true;
    QList<Error> m_refusal; ///< Until the next edit.
    NodeBoxes m_boxes;
    QString m_shownCanvas;
    QTransform m_view;
    bool m_keepsFramed = true; ///< Until the artist pans, zooms or moves a node.
    Drag m_drag;
    QPointF m_pressed; ///< In the widget, like `m_pointer`.
    QPointF m_pointer;
};

} // namespace celsmith
