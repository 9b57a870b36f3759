#pragma once

#include "ui/controls/value_gesture.h"
#include "ui/nodes/node_box.h"
#include "ui/nodes/node_commands.h"

namespace celsmith {

/// Draws the open canvas straight from the document, and turns the mouse into edits.
class NodeCanvas : public QWidget {
    Q_OBJECT

public:
    explicit NodeCanvas(Document& document);

    void frameAll();
    /// At the pointer if it is over the canvas, else in the middle.
    void openSearch();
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

private:
    struct Panning {};
    struct Moving {
        QMap<QString, QPoint> starts;
    };
    struct Boxing {
        QStringList alreadySelected;
    };
    using Drag = std::variant<std::monostate, Panning, Moving, Boxing, LooseEnd, std::unique_ptr<ValueGesture>>;

    QPointF toCanvas(QPointF point) const { return m_view.inverted().map(point); }
    void refresh();
    void pressSocket(const CanvasHit& hit);
    void pressNode(const QString& id, bool extend);
    void dropWire(const LooseEnd& end, QPoint screenPoint);
    void showMenu(QPoint screenPoint);
    void paintWires(QPainter& painter) const;

    Document& m_document;
    NodeBoxes m_boxes;
    QString m_shownCanvas;
    QTransform m_view;
    bool m_keepsFramed = true; ///< Until the artist pans, zooms or moves a node.
    Drag m_drag;
    QPointF m_pressed; ///< In the widget, like `m_pointer`.
    QPointF m_pointer;
};

} // namespace celsmith
