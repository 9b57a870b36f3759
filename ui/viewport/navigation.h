#pragma once

#include "core/scene/pick.h"
#include "ui/document.h"

#include <QWidget>

namespace celsmith {

/// Turns the mouse in the viewport into camera moves, and a click into the selection of a material.
class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(Document& document, QWidget* viewport);

    void frame();

signals:
    void picked(const celsmith::Part& part);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    double aspect() const;
    void drag(const QMouseEvent& event);
    void zoom(Camera camera, double factor);
    std::optional<Hit> surfaceAt(QPointF point) const;
    void pick(QPointF point);
    void offerParts(QPointF point);

    Document& m_document;
    QWidget* m_viewport;
    QPointF m_last;
    bool m_dragging = false;
};

} // namespace celsmith
