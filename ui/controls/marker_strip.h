#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace celsmith {

/// A strip with markers along it. A click adds one, a drag moves it, and Delete or a right click removes it.
class MarkerStrip : public QWidget {
    Q_OBJECT

public:
    explicit MarkerStrip(Document& document);

    size_t current() const { return std::min(m_current, markers().size() - 1); }
    /// Where a fraction of the strip lies in the widget.
    QPoint pointAt(double fraction) const;

signals:
    void currentChanged();

protected:
    struct Marker {
        double place = 0; ///< From 0 to 1.
        QColor color;
    };

    virtual std::vector<Marker> markers() const = 0;
    virtual void paintStrip(QPainter& painter, const QRectF& rect) const = 0;
    /// These two give the marker's index afterwards.
    virtual size_t addMarker(double place) = 0;
    virtual size_t moveMarker(size_t index, double place) = 0;
    virtual void removeMarker(size_t index) = 0;
    void setCurrent(size_t index);

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF strip() const;
    double placeAt(QPointF point) const;

    Document& m_document;
    size_t m_current = 0;
};

} // namespace celsmith
