#pragma once

#include <QWidget>

namespace celsmith {

/// The line between Before and After, laid over the viewport.
class Divider : public QWidget {
    Q_OBJECT

public:
    explicit Divider(QWidget* viewport);

    /// As a fraction of the viewport's width.
    double place() const { return m_place; }
    void followViewport();

signals:
    void moved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double m_place = 0.5;
    double m_grip = 0;
};

} // namespace celsmith
