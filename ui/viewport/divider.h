#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace celsmith {

/// The line of a wipe, laid over the viewport.
class Divider : public QWidget {
    Q_OBJECT

public:
    Divider(const Compare& compare, QWidget* viewport);

    /// As a fraction of the viewport.
    double place() const { return m_place; }
    void followViewport();

signals:
    void moved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    bool liesFlat() const { return m_compare.mode() == Split::Down; }

    const Compare& m_compare;
    double m_place = 0.5;
    QPointF m_grip;
};

} // namespace celsmith
